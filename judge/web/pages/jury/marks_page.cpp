#include <nlohmann/json.hpp>

#include "judge/contest/participation/homework.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/queue/stored_report.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

Json class_report_part(const RequestContext& call, const contest::ContestProblem& problem) {
    const contest::ClassReportCheck check{.subject = problem.id};
    Json part{{"id", problem.id},
              {"label", problem.label},
              {"name", problem.title()},
              {"rgb", problem.rgb},
              {"is_running", call.services.judging.has(check)},
              {"made", nullptr},
              {"failure", nullptr}};
    call.read([&](const contest::View& view) {
        const contest::CheckResult* result = contest::check_result_of(view.state, check);
        if (result != nullptr && result->ok) {
            part["made"] = moment_part(result->time);
        } else if (result != nullptr) {
            part["failure"] = sentence(queue::read_stored<queue::CheckOutcome>(result->report).message);
        }
    });
    return part;
}

}  // namespace

Response marks_page(const RequestContext& call) {
    std::vector<contest::ContestProblem> problems;
    Json data = call.read([&](const contest::View& view) {
        problems = view.problems();
        const std::vector<const contest::Team*> teams = contest::marked_teams(view.state);
        const Pager pager(call, teams.size());
        Json rows = Json::array();
        for (const contest::Team* team : std::span(teams).subspan(pager.first, pager.end - pager.first)) {
            const contest::MarkSheet sheet = contest::mark_sheet_of(view.state, *team, problems);
            Json cells = Json::array();
            for (const contest::Mark& mark : sheet.marks) {
                cells.push_back(mark_part(mark, problems[cells.size()], call.address("")));
            }
            rows.push_back(
                {{"team_id", team->id},
                 {"name", team->name},
                 {"disqualified", team->disqualified},
                 {"has_more_time", contest::TeamClock(view.state, team->id).participation().has_more_time()},
                 {"total", score_text(sheet.total)},
                 {"cells", cells}});
        }
        return Json{{"contest_id", view.state.settings.id},
                    {"rows", rows},
                    {"pager", pager.part({})},
                    {"problems", Json::array()}};
    });
    for (const contest::ContestProblem& problem : problems) {
        data["problems"].push_back(class_report_part(call, problem));
    }
    return page_reply(call, "jury/marks", "Marks", std::move(data));
}

}  // namespace judge::web
