#pragma once

#include <set>

#include "judge/contest/state/contest_state.hpp"

namespace judge::contest {

// Whatever the case and the accents: "zak" is in "Żak". An empty text is in every name.
bool name_contains(std::string_view name, std::string_view text);

// The id of the team that has this id, or else those of all the teams with the text in their names.
std::set<std::string> teams_matching(const ContestState& state, std::string_view text);

}  // namespace judge::contest
