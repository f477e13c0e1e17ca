#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/state/folding.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"
#include "judge/web/pages/scoreboard/board_table.hpp"

namespace judge::web {
namespace {

using contest::Standing;

// Scrolling through more would take longer than anyone watches.
constexpr std::size_t most_projected_rows = 1000;

std::vector<Standing> rows_found(const RequestContext& call, const Board& board, const std::string& sought) {
    const auto names = call.services.made_from(board, "names/" + call.text("group_id"), Cache::Age::lax, [&] {
        std::unordered_map<std::string, std::string> by_team;
        for (const Standing& row : board.standings.rows) {
            by_team[row.team_id] = contest::folded(row.name + " " + row.organization);
        }
        return by_team;
    });
    std::vector<Standing> found;
    std::ranges::copy_if(board.standings.rows, std::back_inserter(found), [&](const Standing& row) {
        return names->contains(row.team_id) && contains(names->at(row.team_id), sought);
    });
    return found;
}

std::shared_ptr<const Prepared> requested_table(const RequestContext& call) {
    const std::string group = call.text("group_id");
    // A page that was not opened as the jury's stays so, even if a judge then logs in from the same browser.
    const contest::Viewer viewer =
        call.flag("public") && call.viewer.is_jury() ? contest::Viewer() : call.viewer;
    const std::shared_ptr<const Board> board = call.services.shown_board(viewer, group);
    const auto table_of = [&](std::span<const Standing> shown, const Json& pager) {
        const TableOptions options{
            .medals = board->audience.empty() ? Medals() : medals_in(call.services.board(viewer)->standings),
            .link_base = call.address("")};
        return Prepared(table_html(board->standings, shown, pager, options), html_type);
    };
    if (const std::string sought = contest::folded(trimmed(call.text("q"))); !sought.empty()) {
        const std::vector<Standing> found = rows_found(call, *board, sought);
        const Pager pager(call, found.size());
        return std::make_shared<const Prepared>(
            table_of(std::span(found).subspan(pager.first, pager.end - pager.first),
                     pager.part(query_of(call, {"group_id", "q"}))));
    }
    const std::vector<Standing>& rows = board->standings.rows;
    const auto own = static_cast<std::size_t>(
        std::ranges::find(rows, call.text("team_id"), &Standing::team_id) - rows.begin());
    const Pager pager =
        own < rows.size() ? Pager(own / rows_per_page + 1, rows.size()) : Pager(call, rows.size());
    return call.services.made_from(
        *board, fmt::format("table/{}/{}", pager.page, group), Cache::Age::lax, [&] {
            return table_of(std::span(rows).subspan(pager.first, pager.end - pager.first),
                            pager.part(query_of(call, {"group_id"})));
        });
}

// The public's, whoever is logged in at the projector.
std::shared_ptr<const Prepared> projected_table(const RequestContext& call) {
    const std::string group = call.text("group_id");
    const std::shared_ptr<const Board> board = call.services.board({}, group);
    return call.services.made_from(*board, "projector/" + group, Cache::Age::lax, [&] {
        const std::span<const Standing> rows = board->standings.rows;
        return Prepared(table_html(board->standings, rows.first(std::min(rows.size(), most_projected_rows)),
                                   {}, {.medals = medals_in(call.services.board({})->standings)}),
                        html_type);
    });
}

}  // namespace

Response scoreboard_table(const RequestContext& call) {
    return (call.flag("projector") ? projected_table(call) : requested_table(call))->reply_to(call.request);
}

Response scoreboard_page(const RequestContext& call) {
    bool shows_awards = false;
    Json data = call.read([&](const contest::View& view) {
        Json groups = Json::array();
        for (const contest::Group& group : view.state.groups.all()) {
            const auto is_member = [&](const contest::Team& team) {
                return std::ranges::count(team.group_ids, group.id) > 0;
            };
            if (view.sees_others() && std::ranges::any_of(view.state.teams.all(), is_member)) {
                groups.push_back({{"value", group.id},
                                  {"label", group.name},
                                  {"chosen", group.id == call.text("group_id")}});
            }
        }
        const std::optional<contest::Window> own = view.own_clock().virtual_window();
        const bool is_replaying = own && own->contains(view.now);
        shows_awards = view.phases.ended && !view.phases.is_frozen() && !is_replaying;
        return Json{
            {"is_private", view.state.settings.private_results},
            {"is_virtual", own.has_value()},
            {"is_replaying", is_replaying},
            {"frozen", view.phases.is_frozen() && view.sees_others()
                           ? moment_part(view.phases.frozen.value_or(view.now))
                           : Json()},
            {"scored", view.state.settings.scored},
            {"has_filter", (view.sees_others() && view.state.teams.all().size() > 20) || !groups.empty()},
            {"has_main_group", !view.state.settings.main_group_id.empty()},
            {"has_groups", !groups.empty()},
            {"groups", groups}};
    });
    const std::shared_ptr<const Board> board = call.services.board(call.viewer);
    const auto awards = [&] { return awards_part(board->standings); };
    data.update(
        {{"q", call.text("q")},
         {"team_id", call.viewer.team_id},
         {"query", query_of(call, {"group_id", "q", "team_id", "page"})},
         {"group_query", query_of(call, {"group_id"})},
         {"awards",
          shows_awards ? *call.services.made_from(*board, "awards", Cache::Age::exact, awards) : Json()},
         {"table_html", *requested_table(call)->plain}});
    return page_reply(call, "scoreboard/scoreboard", "Scoreboard", std::move(data));
}

Response projector_page(const RequestContext& call) {
    const std::string table = *projected_table(call)->plain;
    return page_reply(call, "scoreboard/projector", "Projector", call.read([&](const contest::View& view) {
        const contest::Group* group = view.state.groups.find(call.text("group_id"));
        return Json{{"group", group != nullptr ? group->name : ""},
                    {"group_query", query_of(call, {"group_id"})},
                    {"table_html", table}};
    }));
}

}  // namespace judge::web
