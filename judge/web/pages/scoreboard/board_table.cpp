#include "judge/web/pages/scoreboard/board_table.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/contest/rules/awards.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/templates.hpp"

namespace judge::web {
namespace {

// More do not fit beside each other in 1024 pixels, so the table scrolls sideways.
constexpr std::size_t most_uncrowded_problems = 14;

std::string tries_text(int count) {
    return fmt::format("{} {}", count, count == 1 ? "try" : "tries");
}

// Written here and not in the template, since a page has over a thousand. They hold only numbers.
std::string cell_html(const contest::Cell& cell, bool scored) {
    const auto html = [](std::string_view kind, const std::string& main, const std::string& note) {
        return fmt::format(R"(<td class="{}"><b>{}</b><small>{}</small></td>)", kind, main, note);
    };
    const std::string points = cell.score > 0 ? score_text(cell.score) : "";
    if (cell.solved) {
        return html(
            cell.first_to_solve ? "good first" : "good",
            (cell.first_to_solve ? "★ " : "✓ ") + (scored ? points : std::to_string(cell.time.count())),
            tries_text(cell.judged));
    }
    if (cell.pending > 0) {
        return html("pending", points + " ?",
                    cell.judged > 0 ? fmt::format("{} + {} tries", cell.judged, cell.pending)
                                    : tries_text(cell.pending));
    }
    if (cell.judged > 0) {
        return html(points.empty() ? "bad" : "odd", points.empty() ? "✗" : points, tries_text(cell.judged));
    }
    return "<td></td>";
}

}  // namespace

std::int64_t penalty_minutes(const contest::Standing& row) {
    return std::chrono::floor<std::chrono::minutes>(row.penalty).count();
}

Medals medals_in(const contest::Standings& main_standings) {
    Medals medals;
    for (const contest::Standing& row : main_standings.rows) {
        std::string medal = contest::medal_of(main_standings.award_rules, row);
        if (medal.empty()) {
            break;
        }
        medals.emplace(row.team_id, std::move(medal));
    }
    return medals;
}

Json board_row_part(const contest::Standing& row, bool scored, const Medals& medals) {
    std::string cells;
    for (const contest::Cell& cell : row.cells) {
        cells += cell_html(cell, scored);
    }
    const auto medal = medals.find(row.team_id);
    return {{"rank", row.rank > 0 ? std::to_string(row.rank) : "–"},
            {"medal", medal == medals.end() ? "" : medal->second},
            {"team_id", row.team_id},
            {"name", row.name},
            {"organization", row.organization},
            {"scored", scored},
            {"total", scored ? score_text(row.score) : std::to_string(row.solved)},
            {"penalty", penalty_minutes(row)},
            {"tie_breaker",
             row.is_in_broken_tie && row.last_gain ? fmt::format("last {}", row.last_gain->count()) : ""},
            {"cells_html", std::move(cells)}};
}

std::string table_html(const contest::Standings& standings, std::span<const contest::Standing> rows,
                       const Json& pager, const TableOptions& options) {
    Json data{{"scored", standings.scored},
              {"pager", pager},
              {"has_links", options.link_base.has_value()},
              {"base", options.link_base.value_or("")},
              {"is_crowded", standings.problems.size() > most_uncrowded_problems},
              {"problems", Json::array()},
              {"rows", Json::array()}};
    for (const contest::ContestProblem& problem : standings.problems) {
        data["problems"].push_back(
            {{"id", problem.id}, {"label", problem.label}, {"name", problem.title()}, {"rgb", problem.rgb}});
    }
    for (const contest::Standing& row : rows) {
        data["rows"].push_back(board_row_part(row, standings.scored, options.medals));
    }
    return rendered("scoreboard/board_table", data);
}

Json awards_part(const contest::Standings& main_standings) {
    std::unordered_map<std::string_view, std::string_view> names;
    for (const contest::Standing& row : main_standings.rows) {
        names.emplace(row.team_id, row.name);
    }
    Json list = Json::array();
    for (const contest::Award& award : contest::awards_of(main_standings)) {
        std::string teams;
        for (const std::string& id : award.team_ids) {
            teams.append(teams.empty() ? "" : " · ").append(names.at(id));
        }
        if (!teams.empty()) {
            list.push_back({{"citation", award.citation}, {"teams", teams}});
        }
    }
    return list.empty() ? Json() : Json{{"list", list}};
}

}  // namespace judge::web
