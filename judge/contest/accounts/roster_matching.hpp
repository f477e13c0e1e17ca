#pragma once

#include "judge/contest/accounts/roster_rows.hpp"
#include "judge/contest/state/contest_state.hpp"

// Which of the contest's teams each row of a roster is about. A team is given to one row at most, by the
// first of these that applies:
//
//   1. the organiser's choice for that row
//   2. its username, or its id if the name is that team's too
//   3. its name and organization, since numbers change when a list is sorted again
//   4. its id, unless the roster has been renumbered
//   5. in a corrected copy of an earlier roster, a name or an organization that is nearly the same
namespace judge::contest {

struct RosterMatch {
    const Team* team = nullptr;  // null for a new one
    bool is_guess = false;
};

// One for each row. Throws InputError, with the row, for one that contradicts the contest.
std::vector<RosterMatch> match_roster(const ContestState& state, const Roster& roster);

}  // namespace judge::contest
