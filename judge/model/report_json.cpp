#include "judge/model/report_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/model/judging_report.hpp"

namespace judge {
namespace {

Json bound_or_null(double score) {
    return std::isfinite(score) ? Json(score) : Json();
}

}  // namespace

Json to_json(const TestResult& test) {
    Json json{{"name", test.name},
              {"verdict", code_of(test.verdict)},
              {"cpu_seconds", json_seconds(test.cpu_time)},
              {"wall_seconds", json_seconds(test.wall_time)},
              {"memory_bytes", test.memory.count},
              {"exit_code", test.exit_code ? Json(*test.exit_code) : Json()},
              {"signal", test.signal ? Json(signal_name(*test.signal)) : Json()},
              {"message", test.message}};
    if (test.score) {
        json["score"] = *test.score;
    }
    if (test.runs.size() > 1) {
        for (const Seconds time : test.runs) {
            json["runs"].push_back({{"cpu_seconds", json_seconds(time)}});
        }
    }
    if (test.excerpts) {
        json["excerpts"] = {{"input", test.excerpts->input},
                            {"expected", test.excerpts->expected},
                            {"output", test.excerpts->output},
                            {"stderr", test.excerpts->errors}};
        if (!test.excerpts->transcript.empty()) {
            json["excerpts"]["transcript"] = test.excerpts->transcript;
        }
    }
    if (!test.hint.empty()) {
        json["hint"] = test.hint;
    }
    if (!test.team_message.empty()) {
        json["team_message"] = test.team_message;
    }
    return json;
}

double json_seconds(Seconds time) {
    return static_cast<double>(std::chrono::round<std::chrono::microseconds>(time).count()) / 1e6;
}

Json to_json(const Limits& limits) {
    return {{"time_seconds", json_seconds(limits.time)},
            {"memory_bytes", limits.memory.count},
            {"output_bytes", limits.output.count},
            {"code_bytes", limits.code.count}};
}

Json summary_json(const Problem& problem) {
    Json limits = to_json(problem.limits);
    if (!problem.timing.limit_is_stated) {
        limits["time_seconds"] = nullptr;
    }
    return {{"id", problem.id},
            {"name", problem.name},
            {"aliases", problem.aliases},
            {"sources", problem.sources},
            {"limits", limits},
            {"checker", problem.checker},
            {"tests_total", problem.tests.size()},
            {"hints_total", problem.hints.size()}};
}

Json to_json(const std::vector<GroupResult>& groups) {
    Json json = Json::array();
    for (const GroupResult& group : groups) {
        json.push_back({{"name", group.name},
                        {"verdict", group.verdict ? Json(code_of(*group.verdict)) : Json()},
                        {"score", group.score},
                        {"max_score", bound_or_null(group.max_score)},
                        {"message", group.message}});
    }
    return json;
}

Json to_json(const GradeReport& graded) {
    Json tests = Json::array();
    for (const TestResult& test : graded.tests) {
        tests.push_back(to_json(test));
    }
    Json flags = Json::array();
    for (const Flag& flag : graded.flags) {
        flags.push_back({{"code", flag.code}, {"message", flag.message}});
    }
    const Compilation& compilation = graded.compilation;
    Json report{{"verdict", code_of(graded.verdict)},
                {"score", graded.score ? Json(*graded.score) : Json()},
                {"max_score", bound_or_null(graded.max_score)},
                {"groups", to_json(graded.groups)},
                {"message", graded.message},
                {"problem", {{"id", graded.problem_id}, {"digest", graded.problem_digest}}},
                {"submission",
                 {{"name", graded.submission_name},
                  {"language", graded.language},
                  {"digest", graded.submission_digest}}},
                {"compile",
                 {{"ok", compilation.ok},
                  {"cached", compilation.cached},
                  {"wall_seconds", json_seconds(compilation.wall_time)},
                  {"log", compilation.log},
                  {"toolchain", graded.toolchain}}},
                {"limits", to_json(graded.limits)},
                {"tests_total", graded.tests_total},
                {"tests", nullptr},
                {"isolation", graded.isolation},
                {"flags", flags}};
    // Last, since an ordered object copies its values whenever it grows.
    report["tests"] = std::move(tests);
    return report;
}

}  // namespace judge
