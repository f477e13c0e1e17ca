#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/codecs/csv.hpp"
#include "judge/base/text/text.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/assets.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"
#include "judge/web/pages/templates.hpp"

namespace judge::web {
namespace {

using contest::Standing;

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

std::int64_t penalty_minutes(const Standing& row) {
    return std::chrono::floor<std::chrono::minutes>(row.penalty).count();
}

std::string table_html(const Board& board, std::span<const Standing> rows, const Json& pager,
                       bool has_links) {
    const contest::Standings& standings = board.standings;
    Json data{{"scored", standings.scored},
              {"pager", pager},
              {"has_links", has_links},
              {"problems", Json::array()},
              {"rows", Json::array()}};
    for (const contest::ContestProblem& problem : standings.problems) {
        data["problems"].push_back(
            {{"id", problem.id}, {"label", problem.label}, {"name", problem.title()}, {"rgb", problem.rgb}});
    }
    for (const Standing& row : rows) {
        std::string cells;
        for (const contest::Cell& cell : row.cells) {
            cells += cell_html(cell, standings.scored);
        }
        data["rows"].push_back(
            {{"rank", row.rank},
             {"team_id", row.team_id},
             {"name", row.name},
             {"organization", row.organization},
             {"total", standings.scored ? score_text(row.score) : std::to_string(row.solved)},
             {"penalty", penalty_minutes(row)},
             {"cells_html", std::move(cells)}});
    }
    return rendered("scoreboard/board_table", data);
}

std::shared_ptr<const Prepared> requested_table(const RequestContext& call) {
    const std::string group = call.text("group_id");
    const std::shared_ptr<const Board> board = call.services.board(call.viewer, group);
    const std::vector<Standing>& rows = board->standings.rows;
    if (const std::string sought = lower_case(trimmed(call.text("q"))); !sought.empty()) {
        std::vector<Standing> found;
        std::ranges::copy_if(rows, std::back_inserter(found), [&](const Standing& row) {
            return found.size() < rows_per_page &&
                   contains(lower_case(row.name + " " + row.organization), sought);
        });
        return std::make_shared<const Prepared>(table_html(*board, found, {}, true), html_type);
    }
    const auto own = static_cast<std::size_t>(
        std::ranges::find(rows, call.text("team_id"), &Standing::team_id) - rows.begin());
    const Pager pager =
        own < rows.size() ? Pager(own / rows_per_page + 1, rows.size()) : Pager(call, rows.size());
    return call.services.cache.get(
        fmt::format("table/{}/{}/{}", call.viewer.is_jury(), pager.page, group), board->version,
        Cache::Age::lax, [&] {
            return Prepared(table_html(*board, std::span(rows).subspan(pager.first, pager.end - pager.first),
                                       pager.part(query_of(call, {"group_id"})), true),
                            html_type);
        });
}

}  // namespace

Response scoreboard_table(const RequestContext& call) {
    return requested_table(call)->reply_to(call.request);
}

Response scoreboard_page(const RequestContext& call) {
    Json data = call.read([&](const contest::View& view) {
        Json groups = Json::array();
        for (const contest::Group& group : view.state.groups.all()) {
            groups.push_back(
                {{"value", group.id}, {"label", group.name}, {"chosen", group.id == call.text("group_id")}});
        }
        const bool has_main_group = !view.state.settings.main_group_id.empty();
        return Json{
            {"frozen", view.phases.is_frozen() ? moment_part(view.phases.frozen.value_or(view.now)) : Json()},
            {"scored", view.state.settings.scored},
            {"is_long", view.state.teams.all().size() > 20 || has_main_group},
            {"has_main_group", has_main_group},
            {"has_groups", !groups.empty()},
            {"groups", groups}};
    });
    data.update({{"q", call.text("q")},
                 {"team_id", call.viewer.team_id},
                 {"query", query_of(call, {"group_id", "q", "team_id", "page"})},
                 {"table_html", *requested_table(call)->plain}});
    return page_reply(call, "scoreboard/scoreboard", "Scoreboard", std::move(data));
}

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
    // The mark tells a spreadsheet that it is UTF-8.
    std::string text = "\uFEFF" + csv_line(cells);
    for (const Standing& row : board->standings.rows) {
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
        text += csv_line(cells);
    }
    return as_download(reply(std::move(text), "text/csv; charset=utf-8"),
                       board->settings.id + "-results.csv");
}

Response results_html(const RequestContext& call) {
    const std::shared_ptr<const Board> board =
        call.services.board(call.viewer, call.text("group_id"), Cache::Age::exact);
    const Json data{{"contest", board->settings.name},
                    {"is_final", board->phases.finalized.has_value()},
                    {"moment", moment_part(board->phases.finalized.value_or(board->time))},
                    {"scored", board->standings.scored},
                    {"style_html", read_file(assets_directory() / "static/style.css")},
                    {"table_html", table_html(*board, board->standings.rows, {}, false)}};
    return as_download(reply(rendered("scoreboard/results", data), html_type),
                       board->settings.id + "-results.html");
}

}  // namespace judge::web
