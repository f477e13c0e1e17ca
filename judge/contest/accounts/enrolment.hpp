#pragma once

#include "judge/contest/accounts/people.hpp"
#include "judge/contest/accounts/roster_rows.hpp"
#include "judge/contest/contest.hpp"

namespace judge::contest {

// What one row of a roster comes to. A row for a known username, or else a known id or name, updates that
// team.
struct Enrolment {
    RosterRow row;
    Team team{};
    Account account{};
    bool is_new = false;
    bool has_changes = false;

    bool sets_password() const { return account.password_hash.empty() || !row.password.empty(); }
};

struct EnrolmentPlan {
    std::vector<Enrolment> teams;
    std::vector<Organization> new_organizations;
    std::vector<Group> new_groups;
};

// Changes nothing. Throws InputError, with the row, for one that is invalid or ambiguous.
EnrolmentPlan plan_enrolment(const ContestState& state, const Roster& roster);
// All or nothing. Returns the passwords that it set.
std::vector<Credentials> enrol(Contest& contest, const Viewer& actor, const Roster& roster);
// Gives every team's account a new one.
std::vector<Credentials> reset_team_passwords(Contest& contest, const Viewer& actor);

}  // namespace judge::contest
