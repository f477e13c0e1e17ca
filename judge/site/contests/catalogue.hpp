#pragma once

#include "judge/site/site.hpp"

// The site's list of its contests, which follows their own databases.
namespace judge::site {

// The latest first, and without the archive.
std::vector<ListedContest> listed_contests(const Sql& sql);
std::optional<ListedContest> find_contest(const Sql& sql, const std::string& id);
// Refuses another's as it does one that is missing.
ListedContest managed_contest(const Sql& sql, const User& user, const std::string& id);
// The latest few that have an account of their own with this username, and `first` before them if it has.
std::vector<std::string> contests_with_own_account(const Sql& sql, std::string_view username,
                                                   const std::string& first);

// It is stale, and nobody sees it until it has been indexed.
void list_contest(const Sql& sql, const std::string& id, const std::string& owner_id);
void set_stale(const Sql& sql, const std::string& id, bool is_stale);
bool is_stale(const Sql& sql, const std::string& id);
std::vector<std::string> stale_contests(const Sql& sql);

void set_archived(const Sql& sql, const User& actor, const std::string& id, bool is_archived);
// An empty username leaves it to the admins.
void set_owner(const Sql& sql, const User& actor, const std::string& id, const std::string& username);

struct ProblemUse {
    std::string contest_id{};
    std::string problem_id{};
    std::string hash{};
    std::string name{};
    Time secret_until{};

    bool operator==(const ProblemUse&) const = default;
};

// Without those of a contest that was archived before it had a start.
std::vector<ProblemUse> problem_uses(const Sql& sql);
// Those that contests with broken files seem to have, which stay secret until the next call.
void hold_problems(const Sql& sql, const std::set<std::string>& ids);

// What the list repeats of one contest, taken from its state so that it can be stored without the contest's
// lock.
struct ContestIndex {
    contest::Settings settings{};
    std::vector<ProblemUse> problems{};
    bool has_all_accounts = false;
    std::map<std::string, std::optional<contest::Account>>
        accounts{};  // by id; nothing for one that was removed
};

ContestIndex whole_index_of(const contest::ContestState& state);
// Nothing if the commit changed nothing that is listed.
std::optional<ContestIndex> index_after(const contest::ContestState& state, const contest::Commit& commit);
// Returns whether the contest's use of problems has changed.
bool store_index(const Sql& sql, const ContestIndex& index);

}  // namespace judge::site
