#include "judge/model/judging_report.hpp"

#include <algorithm>

namespace judge {
namespace {

// A solution could copy these lines to its stderr, which the team sees. What the interactor says after them
// may be meant for nobody, such as the answer that was missed.
std::string up_to_last_solution_line(const std::string& transcript) {
    const std::size_t line = ("\n" + transcript).rfind("\n>");
    return line == std::string::npos ? "" : transcript.substr(0, transcript.find('\n', line)) + "\n";
}

}  // namespace

// Field by field, so that one that is added to a result stays with the jury until it is named here.
TestResult as_team_sees(const TestResult& test, const TeamView& view) {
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
    if (!view.has_details) {
        return seen;
    }
    seen.hint = test.hint;
    seen.team_message = test.team_message;
    if (test.excerpts) {
        seen.excerpts = Excerpts{
            .input = view.input,
            .expected = view.expected,
            .output = view.has_output ? test.excerpts->output : "",
            .errors = test.excerpts->errors,
            .transcript = view.has_transcript ? up_to_last_solution_line(test.excerpts->transcript) : ""};
    }
    return seen;
}

std::vector<TestResult> team_tests_of(const GradeReport& graded) {
    constexpr std::size_t most_listed = 200;
    constexpr std::size_t most_detailed = 10;
    std::vector<TestResult> tests;
    std::size_t detailed = 0;
    for (const TestResult& test : graded.tests) {
        if (test.team_view && tests.size() < most_listed) {
            const TeamView brief{.message = test.team_view->message};
            tests.push_back(as_team_sees(test, detailed < most_detailed ? *test.team_view : brief));
            detailed += test.team_view->has_details ? 1 : 0;
        }
    }
    return tests;
}

bool is_subtask(const GroupResult& group) {
    return fs::path(group.name).parent_path() == "secret";
}

JudgingReport JudgingReport::without_grading(Origin source, Verdict verdict, std::string message) {
    JudgingReport report{.origin = source};
    report.graded.verdict = verdict;
    report.graded.message = std::move(message);
    return report;
}

bool JudgingReport::depends_on_clock() const {
    const auto is_timed = [](const auto& part) {
        return part.verdict == Verdict::time_limit_exceeded || part.verdict == Verdict::compile_error;
    };
    return is_timed(graded) || std::ranges::any_of(graded.tests, is_timed) ||
           std::ranges::any_of(graded.groups, is_timed);
}

}  // namespace judge
