#include "judge/web/site/hosted_contests.hpp"

#include <malloc.h>

#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/site/contests/catalogue.hpp"
#include "judge/site/contests/founding.hpp"
#include "judge/site/library/archive.hpp"
#include "judge/site/people/groups.hpp"

namespace judge::web {
namespace {

constexpr std::chrono::minutes idle_contest_life{1};
// The pairs of similar submissions are in memory only, and a teacher may go through them for a while.
constexpr std::chrono::minutes compared_contest_life{30};
// Beyond these, idle contests are closed sooner, the longest idle first. A record takes about 200 bytes.
constexpr contest::Number most_open_records = 600'000;
constexpr std::size_t most_open_contests = 48;

contest::Number records_of(HostedContest& hosted) {
    return hosted.contest().read({}, [](const contest::View& view) {
        const contest::ContestState& state = view.state;
        return state.submissions.last() + state.judgements.last() + state.feed_events.last();
    });
}

}  // namespace

HostedContests::HostedContests(site::Site& the_site, ServerServices& server)
    : site_(the_site), server_(server) {
    site::forget_unfounded_contests(site_);
    site::list_adopted_contests(site_);
    site::found_archive(site_);
    archive_ = load(site::archive_id);
}

HostedContests::~HostedContests() {
    for (auto& [id, slot] : slots_) {
        try {
            if (slot.hosted) {
                slot.hosted->settle();
            }
        } catch (const std::exception& error) {
            spdlog::debug("{} will be opened at the next start: {}", id, error.what());
        }
    }
}

std::shared_ptr<HostedContest> HostedContests::load(const std::string& id) {
    // A Contest would make a new one in its place.
    if (const fs::path directory = site::contest_directory_in(site_.directory(), id);
        !fs::exists(contest::database_in(directory))) {
        throw InputError({.code = "lost-database",
                          .message = "the contest's database is missing",
                          .hint = "Copy its folder back from your latest backup.",
                          .file = contest::database_in(directory)});
    }
    return std::make_shared<HostedContest>(site_, server_, id, [this] {
        if (knows_all_contests_) {
            update_archive();
        }
    });
}

std::shared_ptr<HostedContest> HostedContests::open(const std::string& id) {
    if (id == site::archive_id) {
        if (is_archive_behind_) {
            update_archive();
        }
        return archive_;
    }
    std::unique_lock all(mutex_);
    if (!slots_.contains(id) &&
        !site_.read([&](const site::Sql& sql) { return site::find_contest(sql, id); })) {
        contest::refuse_missing("contest", id);
    }
    Slot& slot = slots_[id];
    all.unlock();
    const std::scoped_lock lock(slot.mutex);
    slot.last_wanted = std::chrono::steady_clock::now();
    try {
        if (!slot.hosted) {
            std::shared_ptr<HostedContest> hosted = load(id);
            hosted->follow_groups();
            slot.hosted = std::move(hosted);
            all.lock();
            troubles_.erase(id);
        }
    } catch (const std::exception& error) {
        report_trouble(id, error);
        throw RequestError(ErrorKind::busy, "this contest cannot be opened",
                           "Tell an admin, who sees the cause on the site's first page.");
    }
    return slot.hosted;
}

std::shared_ptr<HostedContest> HostedContests::peek(const std::string& id) {
    if (id == site::archive_id) {
        return archive_;
    }
    const std::unique_lock all(mutex_, std::try_to_lock);
    const auto found = all ? slots_.find(id) : slots_.end();
    if (found == slots_.end()) {
        return nullptr;
    }
    const std::unique_lock lock(found->second.mutex, std::try_to_lock);
    return lock ? found->second.hosted : nullptr;
}

std::vector<HostedContests::Slot*> HostedContests::slots() {
    const std::scoped_lock lock(mutex_);
    std::vector<Slot*> all;
    all.reserve(slots_.size());
    for (auto& [id, slot] : slots_) {
        all.push_back(&slot);
    }
    return all;
}

std::vector<std::shared_ptr<HostedContest>> HostedContests::open_contests() {
    std::vector<std::shared_ptr<HostedContest>> contests{archive_};
    for (Slot* slot : slots()) {
        if (const std::unique_lock lock(slot->mutex, std::try_to_lock); lock && slot->hosted) {
            contests.push_back(slot->hosted);
        }
    }
    return contests;
}

void HostedContests::open_stale() {
    std::vector<std::string> ids = site_.read(site::stale_contests);
    // The archive comes last, once it is known which problems it must hide.
    std::erase(ids, site::archive_id);
    ids.emplace_back(site::archive_id);
    for (const std::string& id : ids) {
        knows_all_contests_ = knows_all_contests_ || id == site::archive_id;
        try {
            open(id);
            close_idle();
        } catch (const RequestError& error) {
            spdlog::debug("going on without {}: {}", id, error.what());
        }
    }
}

void HostedContests::update_archive() {
    const std::scoped_lock lock(archive_mutex_);
    is_archive_behind_ = true;
    site::update_archive(site_, archive_->contest(),
                         [&](const std::string& problem_id, const std::string& hash) {
                             return server_.packages.facts(problem_id, hash);
                         });
    is_archive_behind_ = false;
}

void HostedContests::follow_group(contest::Number group_id) {
    for (const std::string& id :
         site_.read([&](const site::Sql& sql) { return site::contests_of_group(sql, group_id); })) {
        try {
            open(id)->follow_groups();
        } catch (const RequestError& error) {
            // The group has changed all the same, and the contest follows when it is next opened.
            spdlog::warn("{} does not follow its groups for now: {}", id, error.what());
        }
    }
}

void HostedContests::close_idle() {
    const Moment now = std::chrono::steady_clock::now();
    contest::Number records = 0;
    std::size_t count = 0;
    std::multimap<Moment, Slot*> by_age;
    for (Slot* slot : slots()) {
        if (const std::unique_lock lock(slot->mutex, std::try_to_lock); lock && slot->hosted) {
            records += records_of(*slot->hosted);
            ++count;
            by_age.emplace(slot->last_wanted, slot);
        }
    }
    for (const auto& [last_wanted, slot] : by_age) {
        const std::unique_lock lock(slot->mutex, std::try_to_lock);
        if (!lock) {
            continue;
        }
        const contest::ContestQueue& judging = slot->hosted->services().judging;
        // While its slot is locked, only those who have it can pass it on.
        if (slot->hosted.use_count() > 1 || judging.has_tasks()) {
            slot->last_wanted = now;
        } else if (records > most_open_records || count > most_open_contests ||
                   now - slot->last_wanted >
                       (judging.similarity_runs.is_empty() ? idle_contest_life : compared_contest_life)) {
            records -= records_of(*slot->hosted);
            --count;
            std::exchange(slot->hosted, nullptr)->settle();
            has_freed_memory_ = true;
        }
    }
}

void HostedContests::look_after_data() {
    site_.trouble();  // so that a loss is logged even if nothing is being written
    for (const std::shared_ptr<HostedContest>& hosted : open_contests()) {
        hosted->contest().store().trouble();
    }
    if (!site::list_adopted_contests(site_).empty()) {
        open_stale();
    }
    // The C library would otherwise keep it from the system.
    if (std::exchange(has_freed_memory_, false)) {
        ::malloc_trim(0);
    }
}

void HostedContests::tick() {
    const std::uint64_t tick = ticks_++;
    try {
        for (const std::shared_ptr<HostedContest>& hosted : open_contests()) {
            hosted->tick();
        }
        close_idle();
        if (tick % 10 == 0) {
            look_after_data();
        }
        if (tick % 600 == 0) {
            server_.packages.remove_unused();
        }
    } catch (const std::exception& error) {
        if (tick % 100 == 0) {
            spdlog::error("cannot look after the contests: {}", error.what());
        }
    }
}

std::map<std::string, std::string> HostedContests::troubles() {
    const std::scoped_lock lock(mutex_);
    return troubles_;
}

void HostedContests::report_trouble(const std::string& subject, const std::exception& error) {
    const Diagnostic cause = diagnose(error);
    const std::string text = cause.located_message() + ". " + cause.hint;
    const std::scoped_lock lock(mutex_);
    if (std::exchange(troubles_[subject], text) != text) {
        spdlog::error("{}: {}", subject, text);
    }
}

}  // namespace judge::web
