#include "judge/site/contests/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/site/access.hpp"
#include "judge/site/library/archive.hpp"
#include "judge/site/people/users.hpp"

namespace judge::site {
namespace {

ListedContest listed_contest_in(Row row) {
    return {.settings = {.id = text_in(row, "id"),
                         .name = text_in(row, "name"),
                         .formal_name = text_in(row, "formal_name"),
                         .schedule = {.start = optional_in<Time>(row, "start_ms"),
                                      .countdown_pause = optional_in<Millis>(row, "countdown_pause_ms"),
                                      .duration = value_in<Millis>(row, "duration_ms"),
                                      .freeze = value_in<Millis>(row, "freeze_ms")},
                         .penalty = value_in<Millis>(row, "penalty_ms"),
                         .scored = value_in<bool>(row, "scored"),
                         .practice = value_in<bool>(row, "practice"),
                         .main_group_id = text_in(row, "main_group_id"),
                         .visibility = value_in<contest::Visibility>(row, "visibility"),
                         .thaw = optional_in<Time>(row, "thaw_ms")},
            .owner_id = text_in(row, "owner_id"),
            .is_archived = value_in<bool>(row, "is_archived")};
}

ProblemUse problem_use_in(Row row) {
    return {.contest_id = text_in(row, "contest_id"),
            .problem_id = text_in(row, "problem_id"),
            .hash = text_in(row, "hash"),
            .name = text_in(row, "name"),
            .secret_until = value_in<Time>(row, "secret_until_ms")};
}

// In a practice contest nothing is at stake, so there a problem is secret only until it opens.
Time secret_until(const contest::ContestState& state, const contest::ContestProblem& problem) {
    const Time start = state.settings.schedule.start.value_or(contest::distant_future);
    const Time opens = std::max(start, problem.terms.opens.value_or(start));
    return state.settings.practice ? opens : std::max(opens, contest::last_close_of(state, problem));
}

ContestIndex index_without_accounts(const contest::ContestState& state) {
    ContestIndex index{.settings = state.settings};
    for (const contest::ContestProblem* problem : state.problems_in_order()) {
        index.problems.push_back({.contest_id = state.settings.id,
                                  .problem_id = problem->id,
                                  .hash = problem->package.hash,
                                  .name = problem->package.name,
                                  .secret_until = secret_until(state, *problem)});
    }
    return index;
}

void store_accounts(const Sql& sql, const ContestIndex& index) {
    const std::string& id = index.settings.id;
    if (index.has_all_accounts) {
        sql.run("DELETE FROM contest_accounts WHERE contest_id = ?", id);
    }
    for (const auto& [account_id, account] : index.accounts) {
        if (account) {
            sql.run("INSERT OR REPLACE INTO contest_accounts VALUES (?, ?, ?, ?, ?)", id, account_id,
                    account->user_id, account->user_id.empty() ? lower_case(account->username) : "",
                    account->type);
        } else {
            sql.run("DELETE FROM contest_accounts WHERE contest_id = ? AND account_id = ?", id, account_id);
        }
    }
}

}  // namespace

std::vector<ListedContest> listed_contests(const Sql& sql) {
    return sql.all(
        listed_contest_in,
        "SELECT * FROM contests WHERE name IS NOT NULL AND id != ? ORDER BY start_ms DESC NULLS FIRST, id",
        archive_id);
}

std::optional<ListedContest> find_contest(const Sql& sql, const std::string& id) {
    return sql.first(listed_contest_in, "SELECT * FROM contests WHERE id = ?", id);
}

ListedContest managed_contest(const Sql& sql, const User& user, const std::string& id) {
    std::optional<ListedContest> listed = find_contest(sql, id);
    if (!listed || !manages(sql, user, *listed)) {
        contest::refuse_missing("contest", id);
    }
    return std::move(*listed);
}

std::vector<std::string> contests_with_own_account(const Sql& sql, std::string_view username,
                                                   const std::string& first) {
    return sql.all(first_text,
                   "SELECT id FROM contest_accounts JOIN contests ON id = contest_id WHERE user_id = '' AND "
                   "own_username = ? "
                   "ORDER BY id != ?, is_archived, start_ms DESC NULLS FIRST LIMIT 4",
                   lower_case(trimmed(username)), first);
}

void list_contest(const Sql& sql, const std::string& id, const std::string& owner_id) {
    sql.run("INSERT INTO contests (id, owner_id, is_archived, is_stale) VALUES (?, ?, 0, 1)", id, owner_id);
}

void set_stale(const Sql& sql, const std::string& id, bool is_stale) {
    sql.run("UPDATE contests SET is_stale = ?1 WHERE id = ?2 AND is_stale != ?1", is_stale, id);
}

bool is_stale(const Sql& sql, const std::string& id) {
    return sql.any("SELECT 1 FROM contests WHERE id = ? AND is_stale", id);
}

std::vector<std::string> stale_contests(const Sql& sql) {
    return sql.all(first_text, "SELECT id FROM contests WHERE is_stale");
}

void set_archived(const Sql& sql, const User& actor, const std::string& id, bool is_archived) {
    managed_contest(sql, actor, id);
    sql.run("UPDATE contests SET is_archived = ? WHERE id = ?", is_archived, id);
    log_action(sql, actor, is_archived ? "archive contest" : "bring contest back", id);
}

void set_owner(const Sql& sql, const User& actor, const std::string& id, const std::string& username) {
    require_admin(actor);
    managed_contest(sql, actor, id);
    const User owner = trimmed(username).empty() ? User() : users_named(sql, username).front();
    if (!owner.id.empty() && !owner.teaches()) {
        throw RequestError(ErrorKind::invalid, owner.username + " is no teacher",
                           "Make them one first, on the page Users.");
    }
    sql.run("UPDATE contests SET owner_id = ? WHERE id = ?", owner.id, id);
    log_action(sql, actor, "set owner",
               fmt::format("{} to {}", id, owner.id.empty() ? "the admins" : owner.username));
}

std::vector<ProblemUse> problem_uses(const Sql& sql) {
    return sql.all(
        problem_use_in,
        "SELECT contest_problems.* FROM contest_problems JOIN contests ON id = contest_id "
        "WHERE NOT (is_archived AND start_ms IS NULL) UNION ALL SELECT '', id, '', '', ? FROM held_problems",
        contest::distant_future);
}

void hold_problems(const Sql& sql, const std::set<std::string>& ids) {
    sql.run("DELETE FROM held_problems");
    for (const std::string& id : ids) {
        sql.run("INSERT INTO held_problems VALUES (?)", id);
    }
}

ContestIndex whole_index_of(const contest::ContestState& state) {
    ContestIndex index = index_without_accounts(state);
    index.has_all_accounts = true;
    for (const contest::Account& account : state.accounts.all()) {
        index.accounts.emplace(account.id, account);
    }
    return index;
}

std::optional<ContestIndex> index_after(const contest::ContestState& state, const contest::Commit& commit) {
    using contest::Topic;
    // A team's extra time is announced with the team.
    const auto is_listed = [](const contest::FeedEvent& event) {
        return event.topic == Topic::contest || event.topic == Topic::problems ||
               event.topic == Topic::accounts || event.topic == Topic::teams;
    };
    if (std::ranges::none_of(commit.feed_events, is_listed)) {
        return std::nullopt;
    }
    ContestIndex index = index_without_accounts(state);
    for (const contest::FeedEvent& event : commit.feed_events) {
        if (event.topic == Topic::accounts) {
            const contest::Account* account = state.accounts.find(event.subject);
            index.accounts[event.subject] = account != nullptr ? std::optional(*account) : std::nullopt;
        }
    }
    return index;
}

bool store_index(const Sql& sql, const ContestIndex& index) {
    const contest::Settings& it = index.settings;
    sql.run(
        "UPDATE contests SET (name, formal_name, start_ms, countdown_pause_ms, duration_ms, freeze_ms, "
        "thaw_ms, "
        "penalty_ms, scored, main_group_id, practice, visibility) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
        "WHERE id = ?",
        it.name, it.formal_name, it.schedule.start, it.schedule.countdown_pause, it.schedule.duration,
        it.schedule.freeze, it.thaw, it.penalty, it.scored, it.main_group_id, it.practice, it.visibility,
        it.id);
    store_accounts(sql, index);
    if (sql.all(problem_use_in, "SELECT * FROM contest_problems WHERE contest_id = ? ORDER BY rowid",
                it.id) == index.problems) {
        return false;
    }
    sql.run("DELETE FROM contest_problems WHERE contest_id = ?", it.id);
    for (const ProblemUse& use : index.problems) {
        sql.run("INSERT INTO contest_problems VALUES (?, ?, ?, ?, ?)", it.id, use.problem_id, use.hash,
                use.name, use.secret_until);
    }
    return true;
}

}  // namespace judge::site
