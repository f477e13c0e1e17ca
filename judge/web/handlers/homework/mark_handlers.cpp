#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/codecs/csv.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/queue/stored_report.hpp"
#include "judge/web/handlers/homework/homework_handlers.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

Json team_marks_json(const contest::View& view, const contest::Team& team,
                     const std::vector<contest::ContestProblem>& problems) {
    Json marks = Json::array();
    const contest::MarkSheet sheet = contest::mark_sheet_of(view.state, team, problems);
    for (const contest::ContestProblem& problem : problems) {
        const contest::Mark& mark = sheet.marks[marks.size()];
        const std::optional<double> full = contest::full_score_of(problem);
        marks.push_back(
            {{"problem_id", problem.id},
             {"score", mark.score},
             {"max_score", full ? Json(*full) : Json()},
             {"submission_id", mark.submission != 0 ? Json(std::to_string(mark.submission)) : Json()},
             {"late", mark.is_late},
             {"pending", mark.is_pending}});
    }
    return {{"team_id", team.id},
            {"name", team.name},
            {"disqualified", team.disqualified},
            {"total", sheet.total},
            {"problems", marks}};
}

}  // namespace

Json handlers::list_marks(const RequestContext& call) {
    return call.read([](const contest::View& view) {
        const std::vector<contest::ContestProblem> problems = view.problems();
        Json rows = Json::array();
        if (view.viewer.is_jury()) {
            for (const contest::Team* team : contest::marked_teams(view.state)) {
                rows.push_back(team_marks_json(view, *team, problems));
            }
        } else if (const contest::Team* own = view.state.teams.find(view.viewer.team_id)) {
            rows.push_back(team_marks_json(view, *own, problems));
        }
        return rows;
    });
}

void append_mark_cells(std::vector<std::string>& cells, const contest::MarkSheet& sheet) {
    for (const contest::Mark& mark : sheet.marks) {
        cells.push_back(mark.submission != 0 ? fmt::to_string(mark.score) : "");
    }
    cells.insert(cells.end(), {fmt::to_string(sheet.total), sheet.remarks});
}

Response marks_csv(const RequestContext& call) {
    std::string text = "\uFEFF";
    call.read([&](const contest::View& view) {
        const std::vector<contest::ContestProblem> problems = view.problems();
        std::vector<std::string> cells{"team_id", "name"};
        std::ranges::transform(problems, std::back_inserter(cells), &contest::ContestProblem::heading);
        cells.insert(cells.end(), {"total", "remarks"});
        text += csv_line(cells);
        for (const contest::Team* team : contest::marked_teams(view.state)) {
            cells = {team->id, team->name};
            append_mark_cells(cells, contest::mark_sheet_of(view.state, *team, problems));
            text += csv_line(cells);
        }
    });
    return as_download(reply(std::move(text), "text/csv; charset=utf-8"),
                       call.path("contest") + "-marks.csv");
}

Json handlers::request_class_report(const RequestContext& call) {
    call.write([&](contest::Transaction& transaction) {
        contest::request_class_report(transaction, call.path("id"));
    });
    return {{"problem_id", call.path("id")}};
}

Response class_report_file(const RequestContext& call) {
    const std::string hash = call.read([&](const contest::View& view) {
        const contest::CheckResult* result =
            contest::check_result_of(view.state, contest::ClassReportCheck{.subject = call.path("id")});
        return result != nullptr && result->ok
                   ? queue::read_stored<queue::ClassReportFile>(result->report).hash
                   : "";
    });
    const std::optional<fs::path> file = call.server.judging.test_files.find(hash);
    if (!file) {
        throw RequestError(ErrorKind::missing, "there is no class report on this problem at present",
                           "Have one made on the page Marks.");
    }
    // It quotes the pupils' programs, so it gets no rights here.
    return reply(read_file(*file, contest::largest_test_file), html_type)
        .set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; sandbox");
}

}  // namespace judge::web
