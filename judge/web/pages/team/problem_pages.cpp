#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <ranges>

#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/package/archive/archive_writer.hpp"
#include "judge/web/handlers/reports.hpp"
#include "judge/web/handout.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"

namespace judge::web {
namespace {

using contest::ContestProblem;
using contest::View;

ContestProblem named_problem(const RequestContext& call) {
    return call.read([&](const View& view) { return view.problem(call.path("id")); });
}

ContestProblem problem_with_editorial(const RequestContext& call) {
    ContestProblem problem = named_problem(call);
    if (!call.read([&](const View& view) { return view.sees_editorial(problem.id); })) {
        throw RequestError(ErrorKind::forbidden, "the editorial is closed to you",
                           "In a practice contest it opens once you solve the problem.");
    }
    return problem;
}

// Newest first.
Json own_submissions(const View& view, const std::string& problem_id, std::size_t most) {
    Json rows = Json::array();
    for (const contest::Number id : view.state.submissions_of(view.viewer.team_id) | std::views::reverse) {
        const contest::Submission& submission = view.state.submissions.at(id);
        if (rows.size() < most && (problem_id.empty() || submission.problem_id == problem_id)) {
            rows.push_back(submission_part(view, submission));
        }
    }
    return rows;
}

// The best that the team has had, or the latest if none was accepted.
Json own_status(const View& view, const std::string& problem_id) {
    const contest::Submission* shown = nullptr;
    std::pair<double, bool> best(0, false);
    for (const contest::Number id : view.state.submissions_of(view.viewer.team_id)) {
        const contest::Submission& submission = view.state.submissions.at(id);
        const contest::Judgement* judgement = view.state.current_judgement(submission);
        const std::pair merit = judgement != nullptr ? std::pair(judgement->score.value_or(0),
                                                                 judgement->verdict == Verdict::accepted)
                                                     : std::pair(0.0, false);
        if (submission.problem_id == problem_id && merit >= best) {
            shown = &submission;
            best = merit;
        }
    }
    return shown != nullptr ? submission_part(view, *shown) : Json();
}

Json problem_heading(const View& view, const ContestProblem& problem) {
    const std::optional<Millis> limit = contest::time_limit_of(view.state, problem);
    return {{"id", problem.id},
            {"label", problem.label},
            {"name", problem.title()},
            {"rgb", problem.rgb},
            {"limits", problem.package.submit_answer ? "Submit the outputs"
                                                     : (limit ? to_text(Seconds(*limit)) + " · " : "") +
                                                           to_text(problem.package.memory_limit)}};
}

Json hints_json(const View& view, const ContestProblem& problem, const Handout& handout) {
    Json hints = Json::array();
    for (const Hint& hint : view.sees_hint(problem.id, false) ? handout.hints : std::vector<Hint>()) {
        hints.push_back({{"number", hints.size() + 1},
                         {"text_html", view.sees_hint(problem.id, hint.after_attempt) ? hint.text : ""}});
    }
    return hints;
}

Response document_file(const Document& document, const std::string& name) {
    if (!document.files.contains(name)) {
        contest::refuse_missing("file", name);
    }
    return file_reply(document.files.at(name), name);
}

}  // namespace

Response problems_page(const RequestContext& call) {
    return page_reply(call, "team/problems", "Problems", call.read([](const View& view) {
        Json problems = Json::array();
        for (const ContestProblem& problem : view.problems()) {
            problems.push_back(problem_heading(view, problem));
            problems.back()["status"] = own_status(view, problem.id);
        }
        const std::optional<Time> start = view.state.settings.schedule.start;
        const Json recent = own_submissions(view, {}, 5);
        return Json{{"problems", problems},
                    {"is_early", !view.sees_problems()},
                    {"start", start ? moment_part(*start) : Json()},
                    {"has_submissions", !recent.empty()},
                    {"submissions", recent}};
    }));
}

Response problem_page(const RequestContext& call) {
    const ContestProblem problem = named_problem(call);
    const std::shared_ptr<const Handout> handout = handout_of(call.services, problem);
    Json data = call.read([&](const View& view) {
        Json json = problem_heading(view, problem);
        json["languages"] = Json::array();
        for (const contest::Language& language : contest::languages_for(view.state, problem)) {
            json["languages"].push_back(
                {{"id", language.id}, {"name", language.name}, {"extensions", language.extensions}});
        }
        json["hints"] = hints_json(view, problem, *handout);
        json["submissions"] = own_submissions(view, problem.id, 10);
        json["is_running"] = view.phases.is_running();
        json["has_editorial"] = view.sees_editorial(problem.id) && !handout->editorial.html.empty();
        return json;
    });
    const Json sample_run = sample_run_report(call);
    const bool has_sample_run = !sample_run.is_null() && sample_run["problem_id"] == problem.id;
    Json samples = Json::array();
    for (const ShownSample& sample : handout->samples) {
        samples.push_back(
            {{"number", samples.size() + 1}, {"input", sample.input}, {"answer", sample.answer}});
    }
    data.update({{"has_hints", !data["hints"].empty()},
                 {"has_submissions", !data["submissions"].empty()},
                 {"submit_answer", problem.package.submit_answer},
                 {"is_prepared", handout->is_prepared},
                 {"statement_html", handout->statement.html},
                 {"pdf", handout->statement.pdf},
                 {"samples", samples},
                 {"interactions", handout->interactions},
                 {"downloads", Json::array()},
                 {"trial", has_sample_run ? Json{{"number", sample_run["id"]},
                                                 {"report", report_part(sample_run["report"])}}
                                          : Json()}});
    std::vector<std::string> downloads = handout->attachments;
    downloads.insert(downloads.end(),
                     {handout->statement.pdf, handout->sample_downloads.empty() ? "" : "samples.zip"});
    std::erase(downloads, "");
    for (const std::string& name : downloads) {
        data["downloads"].push_back(
            {{"file", name},
             {"address", fmt::format("/problems/{}/files/{}", problem.id, percent_encoded(name))}});
    }
    data["has_downloads"] = !downloads.empty();
    return page_reply(call, "team/problem", problem.heading(), std::move(data));
}

Response statement_file(const RequestContext& call) {
    const std::shared_ptr<const Handout> handout = handout_of(call.services, named_problem(call));
    const std::string& name = call.path("name");
    if (name == "samples.zip" && !handout->statement.files.contains(name)) {
        return as_download(reply(package::zipped(handout->sample_downloads), "application/zip"),
                           call.path("id") + "-samples.zip");
    }
    return document_file(handout->statement, name);
}

Response editorial_page(const RequestContext& call) {
    const ContestProblem problem = problem_with_editorial(call);
    return page_reply(call, "team/editorial", "Editorial of " + problem.title(),
                      {{"id", problem.id},
                       {"name", problem.title()},
                       {"text_html", handout_of(call.services, problem)->editorial.html}});
}

Response editorial_file(const RequestContext& call) {
    return document_file(handout_of(call.services, problem_with_editorial(call))->editorial,
                         call.path("name"));
}

}  // namespace judge::web
