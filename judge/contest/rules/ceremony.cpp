#include "judge/contest/rules/ceremony.hpp"

#include <algorithm>

namespace judge::contest {
namespace {

Standings frozen_standings(StandingsInput& input) {
    const Time freeze = freeze_of(input.settings.schedule).value_or(Time::max());
    for (StandingsInput::Attempt& attempt : input.attempts) {
        if (attempt.order.first >= freeze) {
            attempt.verdict.reset();
        }
    }
    return standings_from(input);
}

// An honorable mention is for too many to stop at each.
std::map<std::string, std::vector<std::string>> citations_by_team(const std::vector<Award>& awards) {
    std::map<std::string, std::vector<std::string>> citations;
    for (const Award& award : awards) {
        for (const std::string& team_id : award.team_ids) {
            if (award.id != honorable_mention_id) {
                citations[team_id].push_back(award.citation);
            }
        }
    }
    return citations;
}

}  // namespace

Ceremony ceremony_of(StandingsInput input, const std::vector<Award>& awards) {
    using Kind = CeremonyStep::Kind;
    const Standings finished = standings_from(input);
    Ceremony ceremony{.frozen = frozen_standings(input)};
    const auto citations = citations_by_team(awards);
    std::unordered_map<std::string, const Standing*> final_rows;
    std::unordered_map<std::string, std::string_view> sort_keys;
    for (std::size_t place = 0; place < finished.rows.size(); ++place) {
        final_rows[finished.rows[place].team_id] = &finished.rows[place];
        sort_keys[input.rows[place].team_id] = input.sort_keys[place];
    }
    const auto order_of = [&](const Standing& row) {
        return std::tuple(merit_of(row, finished.scored), sort_keys.at(row.team_id),
                          std::string_view(row.team_id));
    };
    // Opening a result never moves a team down, so those below `lowest` stay where they are.
    std::vector<Standing> rows = ceremony.frozen.rows;
    while (!rows.empty()) {
        const std::size_t lowest = rows.size() - 1;
        Standing row = std::move(rows.back());
        rows.pop_back();
        const Standing& outcome = *final_rows.at(row.team_id);
        const auto [closed, opened] = std::ranges::mismatch(row.cells, outcome.cells);
        if (closed == row.cells.end()) {
            ceremony.steps.push_back({.kind = Kind::settle, .from = lowest, .to = lowest, .row = outcome});
            if (const auto found = citations.find(row.team_id); found != citations.end()) {
                ceremony.steps.push_back({.kind = Kind::award,
                                          .from = lowest,
                                          .to = lowest,
                                          .row = outcome,
                                          .citations = found->second});
            }
            continue;
        }
        *closed = *opened;
        add_up(row, input.settings);
        row.rank = 0;
        row.is_in_broken_tie = false;
        const auto place = std::ranges::upper_bound(rows, order_of(row), {}, order_of);
        ceremony.steps.push_back({.kind = Kind::open,
                                  .from = lowest,
                                  .to = static_cast<std::size_t>(place - rows.begin()),
                                  .column = static_cast<std::size_t>(closed - row.cells.begin()),
                                  .row = row});
        rows.insert(place, std::move(row));
    }
    return ceremony;
}

}  // namespace judge::contest
