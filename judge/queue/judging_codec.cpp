#include <csignal>
#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/model/report_json.hpp"
#include "judge/queue/codec.hpp"

namespace judge::queue {
namespace {

// Null if it is missing.
const Json& member(const Json& object, const char* name) {
    static const Json missing;
    const auto found = object.find(name);
    return found != object.end() ? *found : missing;
}

template <typename Value>
std::optional<Value> optional_member(const Json& object, const char* name) {
    const Json& value = member(object, name);
    return value.is_null() ? std::nullopt : std::optional(value.get<Value>());
}

std::string text_in(const Json& object, const char* name) {
    return optional_member<std::string>(object, name).value_or("");
}

Seconds seconds_in(const Json& object, const char* name) {
    return Seconds(optional_member<double>(object, name).value_or(0));
}

Bytes bytes_in(const Json& object, const char* name) {
    return {optional_member<std::uint64_t>(object, name).value_or(0)};
}

Verdict verdict_in(const Json& object) {
    return verdict_with_code(object.at("verdict").get<std::string>()).value_or(Verdict::judge_error);
}

std::optional<int> signal_named(const std::string& name) {
    for (int number = 0; !name.empty() && number < 2 * NSIG; ++number) {
        if (signal_name(number) == name) {
            return number;
        }
    }
    return std::nullopt;
}

std::vector<TestResult> decode_tests(const Json& list, JudgingReport& report) {
    std::vector<TestResult> tests;
    for (const Json& json : list) {
        TestResult test{.name = text_in(json, "name"),
                        .verdict = verdict_in(json),
                        .message = text_in(json, "message"),
                        .cpu_time = seconds_in(json, "cpu_seconds"),
                        .wall_time = seconds_in(json, "wall_seconds"),
                        .memory = bytes_in(json, "memory_bytes"),
                        .exit_code = optional_member<int>(json, "exit_code"),
                        .signal = signal_named(text_in(json, "signal")),
                        .hint = text_in(json, "hint"),
                        .score = optional_member<double>(json, "score"),
                        .team_message = text_in(json, "team_message")};
        for (const Json& run : member(json, "runs")) {
            test.runs.push_back(seconds_in(run, "cpu_seconds"));
        }
        if (const Json& excerpts = member(json, "excerpts"); !excerpts.is_null()) {
            test.excerpts = Excerpts{.input = text_in(excerpts, "input"),
                                     .expected = text_in(excerpts, "expected"),
                                     .output = text_in(excerpts, "output"),
                                     .errors = text_in(excerpts, "stderr"),
                                     .transcript = text_in(excerpts, "transcript")};
        }
        if (const auto ordinal = optional_member<std::size_t>(json, "ordinal")) {
            report.ordinals[test.name] = *ordinal;
        }
        tests.push_back(std::move(test));
    }
    return tests;
}

// A report from before `team_tests` does not say which of its texts are harmless, so the team gets none.
std::vector<TestResult> team_tests_of_old_report(const std::vector<TestResult>& all) {
    std::vector<TestResult> tests;
    for (const TestResult& test : all) {
        if (TestCase{.name = test.name}.is_sample()) {
            const bool is_accepted = test.verdict == Verdict::accepted;
            tests.push_back(
                as_team_sees(test, {.message = is_accepted ? "" : lower_case(name_of(test.verdict))}));
        }
    }
    return tests;
}

void decode_circumstances(const Json& json, GradeReport& graded) {
    const Json& problem = member(json, "problem");
    graded.problem_id = text_in(problem, "id");
    graded.problem_digest = text_in(problem, "digest");
    const Json& submission = member(json, "submission");
    graded.submission_name = text_in(submission, "name");
    graded.language = text_in(submission, "language");
    graded.submission_digest = text_in(submission, "digest");
    const Json& compile = member(json, "compile");
    graded.compilation.ok = member(compile, "ok") == true;
    graded.compilation.cached = member(compile, "cached") == true;
    graded.compilation.wall_time = seconds_in(compile, "wall_seconds");
    graded.compilation.log = text_in(compile, "log");
    graded.toolchain = text_in(compile, "toolchain");
    const Json& limits = member(json, "limits");
    graded.limits.time = seconds_in(limits, "time_seconds");
    graded.limits.memory = bytes_in(limits, "memory_bytes");
    graded.limits.output = bytes_in(limits, "output_bytes");
    graded.limits.code = bytes_in(limits, "code_bytes");
    graded.tests_total = json.value("tests_total", std::size_t{0});
    graded.isolation = json.value("isolation", std::vector<std::string>());
}

void add_ordinals(Json& tests, const JudgingReport& report) {
    for (Json& test : tests) {
        if (const auto found = report.ordinals.find(text_in(test, "name")); found != report.ordinals.end()) {
            test["ordinal"] = found->second;
        }
    }
}

}  // namespace

Json encode_tests(const std::vector<TestResult>& tests, const JudgingReport& report) {
    Json list = Json::array();
    for (const TestResult& test : tests) {
        list.push_back(to_json(test));
    }
    add_ordinals(list, report);
    return list;
}

Json encode(const JudgingReport& report) {
    const GradeReport& graded = report.graded;
    if (report.origin == JudgingReport::Origin::jury) {
        return {{"verdict", code_of(graded.verdict)}, {"message", graded.message}};
    }
    if (report.origin == JudgingReport::Origin::failure) {
        return {{"message", graded.message},
                {"tests", nullptr},
                {"verdict", code_of(graded.verdict)},
                {"worker", report.worker}};
    }
    Json json = to_json(graded);
    add_ordinals(json["tests"], report);
    json["team_tests"] = encode_tests(report.team_tests, report);
    json["worker"] = report.worker;
    return json;
}

void decode(const Json& json, JudgingReport& report) {
    report = {.worker = text_in(json, "worker")};
    if (!json.contains("compile")) {
        report.origin =
            json.contains("worker") ? JudgingReport::Origin::failure : JudgingReport::Origin::jury;
    }
    GradeReport& graded = report.graded;
    graded.verdict = verdict_in(json);
    graded.message = text_in(json, "message");
    graded.score = optional_member<double>(json, "score");
    graded.max_score = optional_member<double>(json, "max_score").value_or(unbounded_score);
    decode_circumstances(json, graded);
    for (const Json& group : member(json, "groups")) {
        graded.groups.push_back(
            {.name = text_in(group, "name"),
             .verdict = verdict_with_code(text_in(group, "verdict")),
             .score = optional_member<double>(group, "score").value_or(0),
             .max_score = optional_member<double>(group, "max_score").value_or(unbounded_score),
             .message = text_in(group, "message")});
    }
    for (const Json& flag : member(json, "flags")) {
        graded.flags.push_back({.code = text_in(flag, "code"), .message = text_in(flag, "message")});
    }
    graded.tests = decode_tests(member(json, "tests"), report);
    report.team_tests = json.contains("team_tests") ? decode_tests(json.at("team_tests"), report)
                                                    : team_tests_of_old_report(graded.tests);
}

}  // namespace judge::queue
