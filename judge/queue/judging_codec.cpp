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

// In two halves, since JSON would move a byte's place by mending what is not UTF-8.
Json encode_piece(const std::optional<LinePiece>& piece) {
    if (!piece) {
        return {};
    }
    const std::string& text = piece->text;
    std::size_t focus = std::min(piece->focus, text.size());
    while (focus > 0 && (static_cast<unsigned char>(text[focus]) & 0xC0U) == 0x80) {
        --focus;
    }
    return {{"before", text.substr(0, focus)},
            {"after", text.substr(focus)},
            {"cut_before", piece->cut_before},
            {"cut_after", piece->cut_after}};
}

std::optional<LinePiece> decode_piece(const Json& json) {
    if (json.is_null()) {
        return std::nullopt;
    }
    const std::string before = text_in(json, "before");
    return LinePiece{.text = before + text_in(json, "after"),
                     .focus = before.size(),
                     .cut_before = json.at("cut_before"),
                     .cut_after = json.at("cut_after")};
}

Difference decode_difference(const Json& json) {
    Difference difference{.differing_lines = json.at("differing_lines"), .lines = json.at("lines")};
    for (const Json& row : json.at("rows")) {
        difference.rows.push_back({.line = row.at("line"),
                                   .differs = row.at("differs"),
                                   .expected = decode_piece(row.at("expected")),
                                   .output = decode_piece(row.at("output"))});
    }
    return difference;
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
        if (json.contains("difference")) {
            test.difference = decode_difference(json.at("difference"));
        }
        if (json.contains("output_sha256")) {
            report.output_hashes[test.name] = text_in(json, "output_sha256");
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

Json encode(const Difference& difference) {
    Json rows = Json::array();
    for (const DifferenceRow& row : difference.rows) {
        rows.push_back({{"line", row.line},
                        {"differs", row.differs},
                        {"expected", encode_piece(row.expected)},
                        {"output", encode_piece(row.output)}});
    }
    return {{"lines", difference.lines}, {"differing_lines", difference.differing_lines}, {"rows", rows}};
}

Json encode_tests(const std::vector<TestResult>& tests, const JudgingReport& report) {
    Json list = Json::array();
    for (const TestResult& test : tests) {
        list.push_back(to_json(test));
        if (test.difference) {
            list.back()["difference"] = encode(*test.difference);
        }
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
    json["tests"] = encode_tests(graded.tests, report);
    for (Json& test : json["tests"]) {
        if (const auto found = report.output_hashes.find(text_in(test, "name"));
            found != report.output_hashes.end()) {
            test["output_sha256"] = found->second;
        }
    }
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
