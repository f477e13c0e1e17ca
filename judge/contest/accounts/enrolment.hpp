#pragma once

#include "judge/contest/accounts/people.hpp"
#include "judge/contest/accounts/roster_rows.hpp"
#include "judge/contest/contest.hpp"
#include "judge/contest/state/differences.hpp"

namespace judge::contest {

// What one row of a roster comes to. roster_matching.hpp tells which team it is.
struct Enrolment {
    RosterRow row;
    Team team{};
    Account account{};
    bool is_new = false;
    bool is_guess = false;  // that it is that team
    bool sets_password = false;
    bool renames_account = false;
    Differences differences{};  // of a known team

    bool has_changes() const { return is_new || sets_password || !differences.empty(); }
};

struct EnrolmentPlan {
    std::vector<Enrolment> teams;
    std::vector<Team> unlisted;  // the contest's teams that no row is about
    std::vector<Organization> new_organizations;
    std::vector<Group> new_groups;
};

// Changes nothing. Throws InputError, with the row, for one that is invalid or ambiguous.
EnrolmentPlan plan_enrolment(const Contest& contest, const Roster& roster);
// All or nothing. Returns the passwords that it set; one that a team has already is left, with its sessions.
// `check` runs first in the transaction.
std::vector<Credentials> enrol(Contest& contest, const Viewer& actor, const Roster& roster,
                               const std::function<void(const View&)>& check = {});
// Gives every team's account a new one.
std::vector<Credentials> reset_team_passwords(Contest& contest, const Viewer& actor,
                                              const std::function<void(const View&)>& check = {});

}  // namespace judge::contest
