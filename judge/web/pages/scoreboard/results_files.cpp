#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/codecs/csv.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/rules/awards.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/assets.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"
#include "judge/web/pages/scoreboard/board_table.hpp"
#include "judge/web/pages/templates.hpp"

namespace judge::web {
namespace {

std::map<std::string, std::string> awards_by_team(const contest::Standings& main_standings) {
    std::map<std::string, std::string> citations;
    for (const contest::Award& award : contest::awards_of(main_standings)) {
        for (const std::string& id : award.team_ids) {
            std::string& text = citations[id];
            text += (text.empty() ? "" : "; ") + award.citation;
        }
    }
    return citations;
}

}  // namespace

Response results_csv(const RequestContext& call) {
    const std::shared_ptr<const Board> board =
        call.services.board(call.viewer, call.text("group_id"), Cache::Age::exact);
    const bool scored = board->standings.scored;
    std::vector<std::string> cells = split(scored ? "rank team_id name organization score"
                                                  : "rank team_id name organization solved penalty_minutes",
                                           " ");
    for (const contest::ContestProblem& problem : board->standings.problems) {
        cells.insert(cells.end(),
                     {problem.label + " tries", problem.label + (scored ? " score" : " minute")});
    }
    cells.emplace_back("awards");
    auto awards = awards_by_team(call.services.board(call.viewer, {}, Cache::Age::exact)->standings);
    // The mark tells a spreadsheet that it is UTF-8.
    std::string text = "\uFEFF" + csv_line(cells);
    for (const contest::Standing& row : board->standings.rows) {
        cells = {std::to_string(row.rank), row.team_id, row.name, row.organization,
                 fmt::format("{}", scored ? row.score : row.solved)};
        if (!scored) {
            cells.push_back(std::to_string(penalty_minutes(row)));
        }
        for (const contest::Cell& cell : row.cells) {
            const std::string minute = cell.solved ? std::to_string(cell.time.count()) : "";
            cells.insert(cells.end(),
                         {std::to_string(cell.judged), scored ? fmt::format("{}", cell.score) : minute});
        }
        cells.push_back(awards[row.team_id]);
        text += csv_line(cells);
    }
    return as_download(reply(std::move(text), "text/csv; charset=utf-8"),
                       board->settings.id + "-results.csv");
}

Response results_html(const RequestContext& call) {
    const std::shared_ptr<const Board> board =
        call.services.board(call.viewer, call.text("group_id"), Cache::Age::exact);
    const std::shared_ptr<const Board> main_board = call.services.board(call.viewer, {}, Cache::Age::exact);
    const Json data{{"contest", board->settings.name},
                    {"is_final", board->phases.finalized.has_value()},
                    {"moment", moment_part(board->phases.finalized.value_or(board->time))},
                    {"scored", board->standings.scored},
                    {"style_html", read_file(assets_directory() / "static/style.css")},
                    {"awards", awards_part(main_board->standings)},
                    {"table_html", table_html(board->standings, board->standings.rows, {},
                                              {.medals = medals_in(main_board->standings)})}};
    return as_download(reply(rendered("scoreboard/results", data), html_type),
                       board->settings.id + "-results.html");
}

}  // namespace judge::web
