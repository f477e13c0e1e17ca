#pragma once

#include "judge/contest/accounts/people.hpp"

// Adding, correcting and removing one team.
namespace judge::contest {

// What is missing stays as it is.
struct TeamRequest {
    std::optional<std::string> name{};
    std::optional<std::string> label{};
    std::optional<std::string> location{};
    std::optional<bool> hidden{};
    // These must exist.
    std::optional<std::string> organization_id{};
    std::optional<std::vector<std::string>> group_ids{};
    // These are made if they do not.
    std::optional<std::string> organization_name{};
    std::optional<std::vector<std::string>> group_names{};
};

// For an organization or a group that has only a name.
std::string id_for_name(const std::string& name);
// "team1" or a later one, which is no team's id and no account's id or username, and is not in `reserved`.
std::string free_team_name(const ContestState& state, int& last_number,
                           const std::set<std::string>& reserved);
// It has no password yet.
Account new_team_account(const ContestState& state, const std::string& username);

// With an account, whose username is made up if it is empty.
Credentials add_team(Transaction& transaction, const TeamRequest& request, const std::string& username,
                     const Password& password);
void edit_team(Transaction& transaction, const std::string& team_id, const TeamRequest& request);

// "2 submissions", or whatever else names the team and so keeps it; empty if it can be removed.
std::string ties_of(const ContestState& state, const std::string& team_id);
// With its accounts.
void remove_team(Transaction& transaction, const std::string& team_id);

}  // namespace judge::contest
