#include "judge/web/operations/reports.hpp"

#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/model/problem.hpp"

namespace judge::web {
namespace {

Json fields_named(const Json& object, std::initializer_list<const char*> names) {
    Json kept = Json::object();
    for (const char* name : names) {
        if (object.contains(name)) {
            kept[name] = object[name];
        }
    }
    return kept;
}

// A report from before `team_tests` does not say which of its texts are harmless, so the team gets none.
Json team_tests_of_old_report(Json& whole) {
    Json tests = Json::array();
    for (const Json& test : whole["tests"]) {
        if (TestCase{.name = test["name"].get<std::string>()}.is_sample()) {
            Json kept = fields_named(test, {"name", "verdict", "cpu_seconds", "wall_seconds", "memory_bytes",
                                            "exit_code", "signal", "score", "runs", "ordinal"});
            const Verdict verdict =
                verdict_with_code(test["verdict"].get<std::string>()).value_or(Verdict::judge_error);
            kept["message"] = verdict == Verdict::accepted ? "" : lower_case(name_of(verdict));
            tests.push_back(std::move(kept));
        }
    }
    return tests;
}

std::string message_for_team(Json& whole, const Json& tests) {
    const std::string verdict = whole["verdict"];
    if (verdict == "JE") {
        return "the judge failed; the jury has been told, and this costs you nothing";
    }
    if (!whole.contains("compile")) {
        return "the jury gave this verdict";
    }
    if (verdict == "CE") {
        return whole["message"];
    }
    for (const Json& test : tests) {
        if (test["verdict"] != "AC") {
            return test["name"].get<std::string>() + ": " + test["message"].get<std::string>();
        }
    }
    for (const Json& flag : whole["flags"]) {
        if (flag["code"] == "lookup-table" && verdict != "AC") {
            return "the answers come from a table in the program, and must be computed";
        }
    }
    return verdict == "AC" ? "" : "it failed on a secret test";
}

}  // namespace

Json report_for(const contest::Viewer& viewer, const std::string& stored) {
    Json whole = Json::parse(stored);
    if (viewer.is_jury()) {
        whole.erase("team_tests");
        return whole;
    }
    Json report = fields_named(whole, {"verdict", "score", "max_score"});
    Json tests = Json::array();
    Json groups = Json::array();
    if (whole["verdict"] != "JE" && whole.contains("compile")) {
        report["compile"] = fields_named(whole["compile"], {"ok", "log"});
        tests = whole.contains("team_tests") ? whole["team_tests"] : team_tests_of_old_report(whole);
        for (const Json& group : whole["groups"]) {
            groups.push_back(fields_named(group, {"name", "verdict", "score", "max_score"}));
        }
    }
    report["message"] = message_for_team(whole, tests);
    report["groups"] = std::move(groups);
    report["tests"] = std::move(tests);
    return report;
}

Json submission_report(const RequestContext& call) {
    const contest::Number judgement =
        call.read([&](const contest::View& view) { return view.own_submission(call.path("id")).judgement; });
    return {
        {"submission_id", call.path("id")},
        {"judgement_id", judgement != 0 ? Json(std::to_string(judgement)) : Json()},
        {"report",
         judgement != 0 ? report_for(call.viewer, call.services.contest.store().report(judgement)) : Json()}};
}

Json sample_run_report(const RequestContext& call) {
    const std::optional<contest::SampleRun> sample_run =
        call.services.dispatcher.sample_runs().latest(call.viewer.team_id);
    if (!sample_run) {
        return {};
    }
    return {{"id", std::to_string(sample_run->id)},
            {"problem_id", sample_run->entry.problem_id},
            {"report", sample_run->report.empty() ? Json() : report_for(call.viewer, sample_run->report)}};
}

std::string submission_files(const RequestContext& call) {
    const std::string hash = call.read(
        [&](const contest::View& view) { return view.own_submission(call.path("id")).source_hash; });
    return call.services.contest.store().source(hash).value_or("");
}

}  // namespace judge::web
