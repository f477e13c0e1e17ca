#include "judge/contest/rules/awards.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace judge::contest {
namespace {

Award award_for(const Standings& standings, std::string id, std::string citation,
                const std::function<bool(const Standing&)>& has_earned) {
    Award award{.id = std::move(id), .citation = std::move(citation)};
    for (const Standing& row : standings.rows) {
        if (row.last_gain && has_earned(row)) {
            award.team_ids.push_back(row.team_id);
        }
    }
    return award;
}

// "1st", "12th", "23rd"
std::string ordinal_text(Number number) {
    const Number last = number % 100 / 10 == 1 ? 0 : number % 10;
    const std::map<Number, const char*> endings{{1, "st"}, {2, "nd"}, {3, "rd"}};
    return fmt::format("{}{}", number, endings.contains(last) ? endings.at(last) : "th");
}

void add_group_winners(const Standings& standings, std::vector<Award>& awards) {
    std::unordered_map<std::string_view, std::vector<const Standing*>> best;
    for (const Standing& row : standings.rows) {
        for (const std::string& group_id : row.group_ids) {
            std::vector<const Standing*>& winners = best[group_id];
            if (row.last_gain && (winners.empty() || winners.front()->rank == row.rank)) {
                winners.push_back(&row);
            }
        }
    }
    for (const Group& group : standings.groups) {
        if (const auto found = best.find(group.id); found != best.end()) {
            awards.push_back({.id = "group-winner-" + group.id, .citation = "Winner of " + group.name});
            for (const Standing* row : found->second) {
                awards.back().team_ids.push_back(row->team_id);
            }
        }
    }
}

}  // namespace

std::string medal_of(const AwardRules& rules, const Standing& row) {
    Number last_rank = 0;
    for (const auto& [metal, count] :
         {std::pair{"gold", rules.gold}, {"silver", rules.silver}, {"bronze", rules.bronze}}) {
        last_rank += count;
        if (row.last_gain && row.rank > 0 && std::cmp_less_equal(row.rank, last_rank)) {
            return metal;
        }
    }
    return {};
}

std::vector<Award> awards_of(const Standings& standings) {
    if (!standings.is_ranked) {
        return {};
    }
    const AwardRules& rules = standings.award_rules;
    std::vector<Award> awards{
        award_for(standings, "winner", "Winner", [](const Standing& row) { return row.rank == 1; })};
    for (std::size_t column = 0; column < standings.problems.size(); ++column) {
        const ContestProblem& problem = standings.problems[column];
        awards.push_back(award_for(standings, "first-to-solve-" + problem.id,
                                   "First to solve problem " + problem.label,
                                   [&](const Standing& row) { return row.cells[column].first_to_solve; }));
    }
    const auto add_medal = [&](const std::string& metal, const char* citation, Number count) {
        if (count > 0) {
            awards.push_back(award_for(standings, metal + "-medal", citation,
                                       [&](const Standing& row) { return medal_of(rules, row) == metal; }));
        }
    };
    add_medal("gold", "Gold medal", rules.gold);
    add_medal("silver", "Silver medal", rules.silver);
    add_medal("bronze", "Bronze medal", rules.bronze);
    for (Number rank = 1; rank <= rules.ranks; ++rank) {
        awards.push_back(award_for(standings, fmt::format("rank-{}", rank), ordinal_text(rank) + " place",
                                   [&](const Standing& row) { return std::cmp_equal(row.rank, rank); }));
    }
    if (rules.group_winners) {
        add_group_winners(standings, awards);
    }
    if (rules.honorable_mention) {
        awards.push_back(
            award_for(standings, honorable_mention_id, "Honorable mention", [&](const Standing& row) {
                return medal_of(rules, row).empty() &&
                       std::cmp_greater(row.rank, std::max<Number>(rules.ranks, 1));
            }));
    }
    return awards;
}

}  // namespace judge::contest
