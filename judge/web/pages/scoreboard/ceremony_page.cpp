#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/rules/ceremony.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"
#include "judge/web/pages/scoreboard/board_table.hpp"
#include "judge/web/pages/templates.hpp"

namespace judge::web {
namespace {

// The same for teams that share a rank.
std::string merit_text(const contest::Standing& row, bool scored) {
    const auto [first, second, third] = contest::merit_of(row, scored);
    return fmt::format("{} {} {}", first + 0.0, second.count(), third ? third->count() : -1);
}

Json ceremony_step_json(const contest::CeremonyStep& step, bool scored, const Medals& medals) {
    using Kind = contest::CeremonyStep::Kind;
    if (step.kind == Kind::award) {
        return {{"kind", "award"},
                {"from", step.from},
                {"name", step.row.name},
                {"rank", step.row.rank},
                {"organization", step.row.organization},
                {"citations", step.citations}};
    }
    const bool is_settled = step.kind == Kind::settle;
    const Medals none;
    return {{"kind", is_settled ? "settle" : "open"},
            {"from", step.from},
            {"to", step.to},
            {"column", step.column},
            {"merit", merit_text(step.row, scored)},
            {"row_html", rendered("parts/scoreboard/board_row",
                                  board_row_part(step.row, scored, is_settled ? medals : none))}};
}

// Changes with whatever the ceremony's last screen shows.
std::string results_version(const RequestContext& call) {
    const std::string group = call.text("group_id");
    const std::shared_ptr<const Board> board = call.services.board(call.viewer, group, Cache::Age::exact);
    return *call.services.cache.get("ceremony/" + group, board->version, Cache::Age::exact, [&] {
        return sha256(table_html(board->standings, board->standings.rows, {}, {}));
    });
}

}  // namespace

Response ceremony_steps(const RequestContext& call) {
    const std::string version = results_version(call);
    contest::StandingsInput input;
    contest::StandingsInput main_input;
    call.read([&](const contest::View& view) {
        if (!view.phases.ended) {
            throw RequestError(ErrorKind::conflict, "the contest has not ended",
                               "Wait for the end, or end it first.");
        }
        input = contest::standings_input(view, {.group_id = call.text("group_id")});
        main_input = contest::standings_input(view);
    });
    const contest::Standings main_standings = contest::standings_from(main_input);
    const contest::Ceremony ceremony =
        contest::ceremony_of(std::move(input), contest::awards_of(main_standings));
    const contest::Standings& frozen = ceremony.frozen;
    const Medals medals = medals_in(main_standings);
    Json merits = Json::array();
    for (const contest::Standing& row : frozen.rows) {
        merits.push_back(merit_text(row, frozen.scored));
    }
    Json steps = Json::array();
    for (const contest::CeremonyStep& step : ceremony.steps) {
        steps.push_back(ceremony_step_json(step, frozen.scored, medals));
    }
    return json_reply({{"version", version},
                       {"table_html", table_html(frozen, frozen.rows, {}, {})},
                       {"merits", std::move(merits)},
                       {"steps", std::move(steps)}});
}

Response ceremony_page(const RequestContext& call) {
    Json data = call.read([](const contest::View& view) {
        const auto unjudged = static_cast<std::size_t>(
            std::ranges::count_if(view.state.submissions.all(), [&](const contest::Submission& it) {
                const contest::Judgement* judgement = view.state.current_judgement(it);
                return it.is_official() &&
                       (judgement == nullptr || judgement->verdict == Verdict::judge_error);
            }));
        return Json{{"has_ended", view.phases.ended.has_value()},
                    {"unjudged", unjudged > 0 ? counted(unjudged, "submission") : ""}};
    });
    data.update({{"version", results_version(call)}, {"group_query", query_of(call, {"group_id"})}});
    return page_reply(call, "scoreboard/ceremony", "Ceremony", std::move(data));
}

}  // namespace judge::web
