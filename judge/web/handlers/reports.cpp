#include "judge/web/handlers/reports.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/queue/stored_report.hpp"

namespace judge::web {
namespace {

std::string message_for_team(const JudgingReport& report) {
    const GradeReport& graded = report.graded;
    if (graded.verdict == Verdict::judge_error) {
        return "the judge failed; the jury has been told, and this costs you nothing";
    }
    if (report.origin != JudgingReport::Origin::grader) {
        return "the jury gave this verdict";
    }
    if (graded.verdict == Verdict::compile_error) {
        return graded.message;
    }
    for (const TestResult& test : report.team_tests) {
        if (test.verdict != Verdict::accepted) {
            return test.name + ": " + test.message;
        }
    }
    if (graded.verdict == Verdict::accepted) {
        return "";
    }
    return std::ranges::count(graded.flags, "lookup-table", &Flag::code) > 0
               ? "the answers come from a table in the program, and must be computed"
               : "it failed on a secret test";
}

// Field by field, so that one that is added to a report stays with the jury until it is named here.
Json team_report(const JudgingReport& report) {
    const GradeReport& graded = report.graded;
    const auto bound = [](double score) { return std::isfinite(score) ? Json(score) : Json(); };
    const bool was_graded = report.origin == JudgingReport::Origin::grader;
    Json json{{"verdict", code_of(graded.verdict)}};
    Json tests = Json::array();
    Json groups = Json::array();
    if (was_graded) {
        json["score"] = graded.score ? Json(*graded.score) : Json();
        json["max_score"] = bound(graded.max_score);
    }
    if (was_graded && graded.verdict != Verdict::judge_error) {
        json["compile"] = {{"ok", graded.compilation.ok}, {"log", graded.compilation.log}};
        tests = queue::encode_tests(report.team_tests, report);
        for (const GroupResult& group : graded.groups) {
            groups.push_back({{"name", group.name},
                              {"verdict", group.verdict ? Json(code_of(*group.verdict)) : Json()},
                              {"score", group.score},
                              {"max_score", bound(group.max_score)}});
        }
    }
    json["message"] = message_for_team(report);
    json["groups"] = std::move(groups);
    json["tests"] = std::move(tests);
    return json;
}

}  // namespace

Json report_for(const contest::Viewer& viewer, const JudgingReport& report) {
    if (!viewer.is_jury()) {
        return team_report(report);
    }
    Json whole = queue::encode(report);
    whole.erase("team_tests");
    return whole;
}

Json judgement_report(const RequestContext& call, contest::Number judgement) {
    if (judgement == 0) {
        return {};
    }
    return report_for(call.viewer,
                      queue::read_stored<JudgingReport>(call.services.contest.store().report(judgement)));
}

const contest::Judgement* named_judgement(const RequestContext& call, const contest::View& view,
                                          const contest::Submission& submission) {
    const std::string id = call.text("judgement_id");
    if (id.empty() || !view.viewer.is_jury()) {
        return nullptr;
    }
    const contest::Judgement* judgement = view.state.judgements.find(contest::number_in(id));
    if (judgement == nullptr || judgement->submission != submission.id) {
        contest::refuse_missing("judgement of this submission", id);
    }
    return judgement;
}

Json submission_report(const RequestContext& call) {
    const contest::Number judgement = call.read([&](const contest::View& view) {
        const contest::Submission& submission = view.own_submission(call.path("id"));
        const contest::Judgement* named = named_judgement(call, view, submission);
        return named != nullptr ? named->id : submission.judgement;
    });
    return {{"submission_id", call.path("id")},
            {"judgement_id", judgement != 0 ? Json(std::to_string(judgement)) : Json()},
            {"report", judgement_report(call, judgement)}};
}

Json sample_run_json(const contest::Viewer& viewer, const contest::SampleRun& sample_run) {
    Json json{
        {"id", std::to_string(sample_run.id)}, {"problem_id", sample_run.problem_id}, {"report", nullptr}};
    if (!sample_run.result) {
        return json;
    }
    const queue::InputRun& run = *sample_run.result;
    const Verdict verdict = run.report.graded.verdict;
    json["report"] = report_for(viewer, run.report);
    if (sample_run.has_own_input) {
        if (verdict != Verdict::judge_error) {
            json["report"]["message"] = run.report.graded.message;
        }
        json.update({{"status", verdict == Verdict::accepted ? "ok" : code_of(verdict)},
                     {"stdout", run.output},
                     {"stdout_bytes", run.output_size.count},
                     {"stderr", run.errors},
                     {"cpu_seconds", run.cpu_time.count()},
                     {"memory_bytes", run.memory.count}});
    }
    // Unlike a stored report, it may never have been text, and so may hold bytes that are not UTF-8.
    return Json::parse(json_text(json));
}

Json sample_run_report(const RequestContext& call) {
    const std::optional<contest::SampleRun> sample_run =
        call.services.judging.sample_runs.latest(call.viewer.team_id);
    return sample_run ? sample_run_json(call.viewer, *sample_run) : Json();
}

std::string submission_files(const RequestContext& call) {
    const std::string hash = call.read(
        [&](const contest::View& view) { return view.own_submission(call.path("id")).source_hash; });
    return call.services.contest.store().source(hash).value_or("");
}

}  // namespace judge::web
