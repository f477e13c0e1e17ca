#include "judge/web/site/hosted_contest.hpp"

#include <spdlog/spdlog.h>

#include "judge/site/contests/catalogue.hpp"
#include "judge/site/library/archive.hpp"
#include "judge/site/people/groups.hpp"

namespace judge::web {

std::string base_of_contest(const std::string& id) {
    return id == site::archive_id ? "/archive" : "/contests/" + id;
}

HostedContest::HostedContest(site::Site& the_site, ServerServices& server, std::string the_id,
                             std::function<void()> on_problems_change)
    : site_(the_site),
      id_(std::move(the_id)),
      on_problems_change_(std::move(on_problems_change)),
      is_stale_(site_.read([&](const site::Sql& sql) { return site::is_stale(sql, id_); })),
      is_index_behind_(is_stale_ && id_ != site::archive_id),
      contest_(site::contest_directory_in(site_.directory(), id_), site_.clock()),
      listening_(keep_listed()),
      services_(server, contest_, base_of_contest(id_)),
      live_(services_) {
    tick();
}

std::shared_ptr<void> HostedContest::keep_listed() {
    if (contest_.read({}, [](const contest::View& view) { return view.state.settings.id; }) != id_) {
        throw InputError({.code = "other-contest",
                          .message = "this folder does not hold the contest " + id_,
                          .hint = "Remove it, and bring the contest in with `judge adopt`.",
                          .file = contest_.store().directory()});
    }
    // Nobody looks for the archive in the list, and it is opened at every start.
    if (id_ == site::archive_id) {
        return nullptr;
    }
    contest_.before_commits([this] { mark_stale(); });
    return contest_.listen([this](const contest::Commit& commit) { index(&commit); });
}

void HostedContest::mark_stale() {
    if (!is_stale_) {
        site_.write([&](const site::Sql& sql) { site::set_stale(sql, id_, true); });
        is_stale_ = true;
    }
}

// Only within a write to the contest, so that an older index never follows a newer one.
void HostedContest::index(const contest::Commit* commit) {
    const std::optional<site::ContestIndex> index = contest_.read({}, [&](const contest::View& view) {
        return is_index_behind_ || commit == nullptr ? site::whole_index_of(view.state)
                                                     : site::index_after(view.state, *commit);
    });
    if (!index) {
        return;
    }
    // The commit is on the disk, so whoever made it must not be told of a failure.
    try {
        bool has_new_problems = false;
        site_.write([&](const site::Sql& sql) { has_new_problems = site::store_index(sql, *index); });
        is_index_behind_ = false;
        if (has_new_problems) {
            on_problems_change_();
        }
    } catch (const std::exception& error) {
        if (!is_index_behind_.exchange(true)) {
            spdlog::error("cannot bring the site's list up to date with {}: {}", id_, error.what());
        }
    }
}

void HostedContest::follow_groups() {
    contest_.write(contest::the_server(), [&](contest::Transaction& transaction) {
        contest::follow_groups(transaction, site_.read([&](const site::Sql& sql) {
            is_stale_ = is_stale_ || site::is_stale(sql, id_);
            return site::members_for_contest(sql, id_);
        }));
    });
}

void HostedContest::tick() {
    live_.tick();
    if (is_index_behind_) {
        contest_.while_unchanged([&] { index(nullptr); });
    }
}

void HostedContest::settle() {
    if (is_stale_ && !is_index_behind_ && !services_.judging.has_tasks()) {
        // So that no change to a group is passed over.
        follow_groups();
        site_.write([&](const site::Sql& sql) { site::set_stale(sql, id_, false); });
        is_stale_ = false;
    }
}

}  // namespace judge::web
