#include "judge/site/contests/founding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "judge/base/files/temporary_directory.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/accounts/people.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/contest/rules/schedule.hpp"
#include "judge/contest/rules/settings.hpp"
#include "judge/contest/state/folding.hpp"
#include "judge/contest/storage/backup.hpp"
#include "judge/site/access.hpp"
#include "judge/site/contests/catalogue.hpp"
#include "judge/site/library/archive.hpp"

namespace judge::site {
namespace {

constexpr std::string_view draft_prefix = ".unfinished-";

[[noreturn]] void refuse_taken_id(const std::string& id, const char* hint) {
    throw RequestError(ErrorKind::conflict, fmt::format("the site has a contest \"{}\" already", id), hint);
}

void move_into_place(const fs::path& draft, const fs::path& target) {
    fs::rename(draft, target);
    contest::flush_to_disk(target.parent_path());
}

std::string free_contest_id(const Sql& sql, const std::string& name) {
    std::string plain = contest::folded(name);
    std::ranges::replace_if(
        plain, [](unsigned char letter) { return letter >= 0x80 || std::isalnum(letter) == 0; }, ' ');
    const std::vector<std::string> words = split(plain.substr(0, 30), " ");
    const std::string stem = words.empty() ? "contest" : fmt::to_string(fmt::join(words, "-"));
    return first_free_name(stem, "-",
                           [&](const std::string& id) { return find_contest(sql, id).has_value(); });
}

// Opens it whole, so that one which cannot be read is refused here. Returns its id.
std::string check_adoptable(const fs::path& copy, const fs::path& original, const fs::path& site_directory) {
    return contest::Contest(copy).read({}, [&](const contest::View& view) {
        const contest::ContestState& state = view.state;
        const auto refuse = [&](const char* message, const char* hint) {
            throw InputError(
                {.code = "no-data-directory", .message = message, .hint = hint, .file = original});
        };
        if (state.settings.id.empty()) {
            refuse("this database holds no contest",
                   "Name the data directory of a contest that has been served.");
        }
        // Whoever had the same username here would get their role and their work.
        if (!is_beneath(original, site_directory) &&
            std::ranges::any_of(state.accounts.all(),
                                [](const contest::Account& it) { return !it.user_id.empty(); })) {
            refuse("this contest's members are the users of another site",
                   "Only a contest that was served by itself can be adopted.");
        }
        for (const contest::ContestProblem& problem : state.problems.all()) {
            if (!fs::exists(contest::package_file(original, problem.package.hash)) &&
                !fs::exists(contest::package_file(site_directory, problem.package.hash))) {
                spdlog::warn(
                    "the package of the problem {} is missing; upload it again on the contest's page "
                    "Problems",
                    problem.id);
            }
        }
        return state.settings.id;
    });
}

void rename_contest(const fs::path& directory, const std::string& id) {
    SQLite::Database database = contest::open_database(contest::database_in(directory));
    try {
        Sql(database, wall_clock()).run("UPDATE settings SET id = ?", id);
    } catch (const SQLite::Exception& error) {
        contest::throw_database_failure(database, error);
    }
}

}  // namespace

void found_contest(Site& site, const User& owner, const std::string& id,
                   const std::function<void(contest::Contest&)>& fill) {
    contest::require_identifier(id, "a contest's id");
    contest::require_room_in(site.directory(), mebibytes(1));
    const fs::path target = contest_directory_in(site.directory(), id);
    const TemporaryDirectory work(target.parent_path(), draft_prefix);
    {
        contest::Contest draft(work.path() / id, site.clock());
        fill(draft);
    }
    site.write([&](const Sql& sql) {
        if (find_contest(sql, id) || fs::exists(target)) {
            refuse_taken_id(id, "Choose another id.");
        }
        list_contest(sql, id, owner.id);
        log_action(sql, owner, "add contest", id);
    });
    move_into_place(work.path() / id, target);
}

std::string create_contest(Site& site, const User& actor, ContestPlan plan) {
    require_teacher(actor);
    contest::Settings& settings = plan.settings;
    settings.name = contest::checked_name(settings.name, "the contest's name");
    contest::require_sound(settings.schedule);
    if (settings.id.empty()) {
        settings.id = site.read([&](const Sql& sql) { return free_contest_id(sql, settings.name); });
    }
    found_contest(site, actor, settings.id, [&](contest::Contest& draft) {
        draft.write({.role = contest::Role::admin, .username = actor.username},
                    [&](contest::Transaction& transaction) {
                        contest::put_settings(transaction, settings);
                        contest::reschedule(transaction, settings.schedule);
                        for (const contest::ContestProblem& problem : plan.problems) {
                            contest::put_problem(transaction, problem);
                        }
                    });
    });
    return settings.id;
}

ContestPlan copy_of(const contest::ContestState& state, std::optional<Time> start) {
    ContestPlan plan{.settings = state.settings};
    const std::optional<Time> former_start = std::exchange(plan.settings.schedule.start, start);
    plan.settings.schedule.countdown_pause.reset();
    plan.settings.formal_name.clear();
    plan.settings.main_group_id.clear();
    for (const contest::ContestProblem* problem : state.problems_in_order()) {
        contest::Terms& terms = plan.problems.emplace_back(*problem).terms;
        for (std::optional<Time>* time : {&terms.opens, &terms.deadline, &terms.late_until}) {
            if (!*time) {
                continue;
            }
            if (former_start && !start) {
                throw RequestError(ErrorKind::invalid,
                                   "the copy needs a start, by which its problems' times are moved",
                                   "Give one.");
            }
            *time = former_start && start ? **time + (*start - *former_start) : **time;
        }
    }
    return plan;
}

std::string adopt_contest(const fs::path& site_directory, const fs::path& contest_data,
                          const std::string& new_id) {
    if (!new_id.empty()) {
        contest::require_identifier(new_id, "a contest's id");
    }
    if (!fs::exists(site_database_in(site_directory))) {
        const Site made(site_directory);
    }
    const TemporaryDirectory work(site_directory / contests_folder, draft_prefix);
    const fs::path draft = work.path() / "data";
    fs::create_directory(draft);
    fs::permissions(draft, fs::perms::owner_all);
    contest::copy_records(contest_data, draft);
    const std::string own_id = check_adoptable(draft, contest_data, site_directory);
    std::string id = new_id.empty() ? own_id : new_id;
    if (id == archive_id || fs::exists(contest_directory_in(site_directory, id))) {
        refuse_taken_id(id, "Give this one another with --id.");
    }
    if (id != own_id) {
        rename_contest(draft, id);
    }
    contest::copy_packages(contest_data, site_directory);
    contest::flush_to_disk(site_directory / contest::packages_folder);
    contest::flush_to_disk(contest::database_in(draft));
    contest::flush_to_disk(draft);
    move_into_place(draft, contest_directory_in(site_directory, id));
    return id;
}

std::vector<std::string> list_adopted_contests(Site& site) {
    // The folders first: one that the site founds itself is listed before it appears.
    std::vector<std::string> ids;
    for (const fs::path& folder : sorted_entries(site.directory() / contests_folder)) {
        ids.push_back(folder.filename());
    }
    std::vector<std::string> known =
        site.read([](const Sql& sql) { return sql.all(first_text, "SELECT id FROM contests"); });
    std::ranges::sort(known);
    std::erase_if(ids, [&](const std::string& id) {
        return std::ranges::binary_search(known, id) || !contest::is_identifier(id) ||
               !fs::exists(contest::database_in(contest_directory_in(site.directory(), id)));
    });
    for (const std::string& id : ids) {
        site.write([&](const Sql& sql) {
            list_contest(sql, id, {});
            log_action(sql, the_site(), "adopt contest", id);
        });
    }
    return ids;
}

void forget_unfounded_contests(Site& site) {
    for (const fs::path& folder : sorted_entries(site.directory() / contests_folder)) {
        // A newer one may be an adoption that is under way.
        if (std::error_code gone;
            folder.filename().native().starts_with(draft_prefix) &&
            fs::last_write_time(folder, gone) < fs::file_time_type::clock::now() - std::chrono::days(1)) {
            fs::remove_all(folder, gone);
        }
    }
    site.write([&](const Sql& sql) {
        for (const std::string& id : sql.all(first_text, "SELECT id FROM contests WHERE name IS NULL")) {
            if (!fs::exists(contest_directory_in(site.directory(), id))) {
                sql.run("DELETE FROM contests WHERE id = ?", id);
            }
        }
    });
}

}  // namespace judge::site
