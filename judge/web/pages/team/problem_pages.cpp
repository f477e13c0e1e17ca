#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <ranges>

#include "judge/base/text/text.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/package/archive/archive_writer.hpp"
#include "judge/toolchain/language.hpp"
#include "judge/web/handlers/reports.hpp"
#include "judge/web/handout.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/page_parts.hpp"
#include "judge/web/pages/pages.hpp"
#include "judge/web/pages/team/time_parts.hpp"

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
    const std::vector<contest::Number> own = view.own_submissions();
    for (const contest::Number id : own | std::views::reverse) {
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
            {"terms", terms_part(view, problem)},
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

// The API leaves out those with capitals, such as .C, since its clients ignore the case.
std::vector<std::string> extensions_of(const contest::Language& language) {
    std::vector<std::string> extensions = language.extensions;
    const std::vector<toolchain::Language>& known = toolchain::languages();
    if (const auto found = std::ranges::find(known, language.id, &toolchain::Language::id);
        found != known.end()) {
        for (const std::string& extension : found->extensions) {
            extensions.push_back(extension.substr(1));
        }
    }
    return extensions;
}

// A trial solves nothing, so it is never called accepted.
void rename_acceptance(Json& judged, const char* name) {
    if (judged["verdict"] == verdict_part(Verdict::accepted)) {
        judged["verdict"] = {{"kind", "plain"}, {"mark", "✓"}, {"name", name}};
    }
}

Json trial_part(const RequestContext& call, const ContestProblem& problem) {
    const std::optional<contest::SampleRun> trial =
        call.services.judging.sample_runs.latest(call.viewer.team_id);
    if (!trial || trial->problem_id != problem.id) {
        return {};
    }
    const Json json = sample_run_json(call.viewer, *trial);
    Json report = report_part(json["report"]);
    Json run;
    if (trial->result) {
        const queue::InputRun& result = *trial->result;
        rename_acceptance(report, trial->has_own_input ? "Finished" : "Passed the samples");
        for (const char* list : {"tests", "groups"}) {
            for (Json& row : report[list]) {
                rename_acceptance(row, "Passed");
            }
        }
        if (trial->has_own_input && result.report.graded.compilation.ok) {
            run = {{"stdout", printable(result.output)},
                   {"stderr", printable(result.errors)},
                   {"whole_size",
                    result.output_size.count > result.output.size() ? to_text(result.output_size) : ""},
                   {"usage", to_text(result.cpu_time) + " · " + to_text(result.memory)}};
        }
    }
    return {{"number", trial->id},
            {"tag", trial->tag},
            {"has_own_input", trial->has_own_input},
            {"is_replaced", trial->revision != problem.revision()},
            {"report", report},
            {"run", run}};
}

// With its report, if the team's last submission to the problem has a verdict and was not accepted.
Json latest_rejection(const RequestContext& call, const Json& own) {
    if (own.empty()) {
        return {};
    }
    const contest::Number judgement = call.read([&](const View& view) -> contest::Number {
        const contest::Judgement* current =
            view.state.current_judgement(view.state.submissions.at(own[0]["id"].get<contest::Number>()));
        return current != nullptr && current->verdict != Verdict::accepted ? current->id : 0;
    });
    return judgement == 0
               ? Json()
               : Json{{"number", own[0]["id"]}, {"report", report_part(judgement_report(call, judgement))}};
}

Response document_file(const Document& document, const std::string& name) {
    if (document.pictures.contains(name)) {
        return reply(document.pictures.at(name), "image/png");
    }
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
                    {"is_early", !view.phases.started && !view.viewer.is_jury()},
                    {"has_problems", !problems.empty()},
                    {"has_none_open", problems.empty() && view.sees_problems()},
                    {"own_start", start_part(view)},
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
                {{"id", language.id}, {"name", language.name}, {"extensions", extensions_of(language)}});
        }
        json["hints"] = hints_json(view, problem, *handout);
        json["submissions"] = own_submissions(view, problem.id, 10);
        json.update(submitting_part(view, problem));
        json["has_editorial"] = view.sees_editorial(problem.id) && !handout->editorial.html.empty();
        return json;
    });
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
                 {"rejection", latest_rejection(call, data["submissions"])},
                 {"trial", trial_part(call, problem)}});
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
