#include "judge/grading/report_json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"

namespace judge::grading {
namespace {

Json bound_or_null(double score) {
    return std::isfinite(score) ? Json(score) : Json();
}

Json test_json(const TestResult& test) {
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
    }
    if (!test.hint.empty()) {
        json["hint"] = test.hint;
    }
    if (!test.team_message.empty()) {
        json["team_message"] = test.team_message;
    }
    return json;
}

// Field by field, so that one that is added to a result stays with the jury until it is named here.
TestResult as_team_sees(const TestResult& test, const TeamView& view, bool has_room) {
    TestResult seen{.name = test.name,
                    .verdict = test.verdict,
                    .message = view.message,
                    .cpu_time = test.cpu_time,
                    .wall_time = test.wall_time,
                    .memory = test.memory,
                    .exit_code = test.exit_code,
                    .signal = test.signal,
                    .runs = test.runs,
                    .score = test.score};
    if (!view.has_details || !has_room) {
        return seen;
    }
    seen.hint = test.hint;
    seen.team_message = test.team_message;
    if (test.excerpts) {
        seen.excerpts = Excerpts{.input = view.input,
                                 .expected = view.expected,
                                 .output = view.has_output ? test.excerpts->output : "",
                                 .errors = test.excerpts->errors};
    }
    return seen;
}

}  // namespace

Json team_tests_json(const GradeReport& graded) {
    constexpr std::size_t most_listed = 200;
    constexpr std::size_t most_detailed = 10;
    Json tests = Json::array();
    std::size_t detailed = 0;
    for (const TestResult& test : graded.tests) {
        if (test.team_view && tests.size() < most_listed) {
            tests.push_back(test_json(as_team_sees(test, *test.team_view, detailed < most_detailed)));
            detailed += test.team_view->has_details ? 1 : 0;
        }
    }
    return tests;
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
        tests.push_back(test_json(test));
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

}  // namespace judge::grading
