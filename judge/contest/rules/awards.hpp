#pragma once

#include "judge/contest/rules/standings.hpp"

namespace judge::contest {

constexpr const char* honorable_mention_id = "honorable-mention";

// The ids are the Contest API's.
struct Award {
    std::string id;
    std::string citation;
    std::vector<std::string> team_ids{};
};

// The winner and the first to solve each problem, and then what the contest's rules add. Teams that share a
// rank get the same, and a team that has achieved nothing gets nothing.
std::vector<Award> awards_of(const Standings& standings);

// "gold", "silver" or "bronze"; empty for none.
std::string medal_of(const AwardRules& rules, const Standing& row);

}  // namespace judge::contest
