#pragma once

#include "judge/contest/state/contest_state.hpp"

// What an edit changes, from what to what, in words for the audit trail and for previews.
namespace judge::contest {

// Each is like: name from “Ants” to “Bees”
using Differences = std::vector<std::string>;

void add_difference(Differences& differences, std::string_view what, const std::string& before,
                    const std::string& after);
std::string joined(const Differences& differences);

Differences differences_between(const Schedule& before, const Schedule& after);
// Of what contest.yaml sets, apart from the schedule.
Differences differences_between(const Settings& before, const Settings& after);
Differences differences_between(const Terms& before, const Terms& after);

// The names of organizations and groups, with those that a transaction is about to make.
struct Affiliations {
    const ContestState& state;
    std::span<const Organization> new_organizations{};
    std::span<const Group> new_groups{};

    std::string organization_of(const Team& team) const;
    // With commas between.
    std::string groups_of(const Team& team) const;
};

Differences differences_between(const Team& before, const Team& after, const Affiliations& names);

}  // namespace judge::contest
