#include "judge/authoring/verify/checks/verdict_checks.hpp"

#include <fmt/ranges.h>

#include "judge/authoring/matrix/label.hpp"
#include "judge/authoring/verify/checks/audit_checks.hpp"
#include "judge/authoring/verify/checks/score_checks.hpp"
#include "judge/authoring/verify/checks/subtask_checks.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/auditor.hpp"

namespace judge::authoring {
namespace {

std::string either_of(const package::Verdicts& verdicts) {
    std::vector<std::string_view> codes;
    std::ranges::transform(verdicts, std::back_inserter(codes), code_of);
    return fmt::to_string(fmt::join(codes, " or "));
}

struct Row {
    const Problem& problem;
    const Solution& solution;
    const std::vector<TestCase>& tests;
    const std::vector<Cell>& cells;
    Findings& findings;

    std::vector<std::size_t> columns_where(const auto& holds) const {
        std::vector<std::size_t> columns;
        for (std::size_t column = 0; column < cells.size(); ++column) {
            if (!cells[column].skipped && holds(tests[column], cells[column])) {
                columns.push_back(column);
            }
        }
        return columns;
    }

    std::string names_of(const std::vector<std::size_t>& columns) const {
        std::vector<std::string> names;
        std::ranges::transform(columns, std::back_inserter(names),
                               [&](std::size_t at) { return tests[at].name; });
        return listed(names);
    }

    package::Verdicts permitted_on(const TestCase& test) const {
        package::Verdicts permitted = package::expectable_verdicts();
        for (const package::Expectation& given : solution.expectations) {
            const package::Expectation rule = spelled_out(given);
            std::erase_if(permitted,
                          [&](Verdict one) { return !rule.permitted.contains(one) && rule.covers(test); });
        }
        return permitted;
    }

    bool can_be_met(const package::Expectation& rule) const {
        bool achievable = false;
        for (const TestCase& test : tests) {
            if (rule.covers(test)) {
                const package::Verdicts permitted = permitted_on(test);
                if (permitted.empty()) {
                    return false;
                }
                achievable =
                    achievable || std::ranges::find_first_of(permitted, rule.required) != permitted.end();
            }
        }
        return achievable;
    }

    void check_permitted() const {
        const auto wrong = columns_where([&](const TestCase& test, const Cell& cell) {
            return !is_among(permitted_on(test), cell.verdict);
        });
        if (wrong.empty()) {
            return;
        }
        const TestCase& test = tests[wrong.front()];
        const Cell& cell = cells[wrong.front()];
        const bool checker_failed = cell.verdict == Verdict::judge_error;
        findings.fail(
            {.code = checker_failed ? "checker-failed" : "unexpected-verdict",
             .message = fmt::format(
                 "{} gets {} on {}, where it must get {}{}{}{}", solution.name, code_of(cell.verdict),
                 test.name, either_of(permitted_on(test)), cell.message.empty() ? "" : ": ", cell.message,
                 wrong.size() > 1 ? "; also unexpected on " + names_of({wrong.begin() + 1, wrong.end()})
                                  : ""),
             .hint = checker_failed
                         ? "Mend the checker or the answer: any output must get AC or WA."
                         : "Mend the solution or the test, or move the solution to the folder that fits it.",
             .file = solution.path},
            fs::is_directory(test.input) ? "" : shown_start(test.input));
    }

    void check_required(const package::Expectation& rule) const {
        const auto on_some_test = [&](const auto& holds) {
            return !columns_where([&](const TestCase& test, const Cell& cell) {
                        return holds(cell) && rule.covers(test);
                    }).empty();
        };
        const std::string scope = rule.tests == "*" ? "" : " of " + rule.tests;
        if (rule.required != package::expectable_verdicts() &&
            !on_some_test([&](const Cell& cell) { return is_among(rule.required, cell.verdict); })) {
            findings.fail({.code = "unexpected-verdict",
                           .message = fmt::format("{} must get {} on some test{}, and never does",
                                                  solution.name, either_of(rule.required), scope),
                           .hint = "Add a test that catches it; `judge stress` with --save looks for one.",
                           .file = solution.path});
        }
        if (!on_some_test([&](const Cell& cell) { return contains(cell.feedback, rule.message); })) {
            findings.fail({.code = "missing-message",
                           .message = fmt::format("the checker never says \"{}\" of {} on a test{}",
                                                  rule.message, solution.name, scope),
                           .hint = "The text must be part of judgemessage.txt, in the same letter case.",
                           .file = package::expectations_file(problem),
                           .line = rule.line});
        }
    }

    void check_expectations() const {
        std::vector<package::Expectation> rules;
        for (const package::Expectation& rule : solution.expectations) {
            if (std::ranges::any_of(tests, [&](const TestCase& test) { return rule.covers(test); })) {
                rules.push_back(spelled_out(rule));
            }
        }
        const package::Expectation* impossible = nullptr;
        for (const package::Expectation& rule : rules) {
            impossible = can_be_met(rule) ? impossible : &rule;
        }
        if (impossible != nullptr) {
            findings.fail(
                {.code = "contradictory-expectations",
                 .message = fmt::format("no verdicts could meet all that is expected of {}", solution.name),
                 .hint = "A pattern adds to the rules of the solution's folder. Move it to rejected/, "
                         "or to a folder of your own.",
                 .file = package::expectations_file(problem),
                 .line = impossible->line});
            return;
        }
        check_permitted();
        for (const package::Expectation& rule : rules) {
            check_required(rule);
        }
    }

    void warn_of_single_catch() const {
        const auto failed = columns_where(
            [](const TestCase&, const Cell& cell) { return cell.verdict != Verdict::accepted; });
        if (failed.size() != 1 || !solution.final_verdicts.empty()) {
            return;
        }
        const TestCase& test = tests[failed.front()];
        const auto names_it = [&](const package::Expectation& rule) { return rule.tests == test.name; };
        if (std::ranges::none_of(solution.expectations, names_it)) {
            findings.warn({.code = "single-catch",
                           .message = fmt::format("only {} catches {}", test.name, solution.name),
                           .hint = "Add another test that catches it. If one is all there can be, name that "
                                   "test under the solution in submissions.yaml.",
                           .file = solution.path});
        }
    }

    void warn_of_variation() const {
        const auto varied = columns_where([](const TestCase&, const Cell& cell) { return cell.varies; });
        if (!varied.empty()) {
            findings.warn({.code = "output-varies",
                           .message = fmt::format("{} printed something else when run again on {}",
                                                  solution.name, names_of(varied)),
                           .hint = "Look for uninitialised memory, or a seed from the clock or an address.",
                           .file = solution.path});
        }
    }
};

grading::Scoresheet score_row(const ProblemContext& tools, const Matrix& matrix, std::size_t row,
                              std::vector<TestResult> static_tests, SolutionReport& report) {
    std::vector<TestResult> results;
    report.cells.clear();
    for (const std::optional<Cell>& known : matrix.row(row)) {
        const Cell& cell = report.cells.emplace_back(known.value_or(Cell{.skipped = true}));
        results.push_back({.name = matrix.tests()[results.size()].name,
                           .verdict = cell.verdict,
                           .message = cell.message,
                           .reported = cell.reported,
                           .state = cell.skipped ? TestState::skipped : TestState::judged});
    }
    grading::Scoresheet sheet = tools.scorer.score(matrix.rules(), results, static_tests);
    report.verdict = sheet.verdict;
    report.score = sheet.score;
    report.groups = sheet.groups;
    return sheet;
}

SolutionReport report_build_failure(const Solution& solution, const Finding& build_failure,
                                    Findings& findings) {
    if (build_failure.severity == Severity::error &&
        solution.final_verdicts.contains(Verdict::compile_error)) {
        return {.name = solution.name, .status = Status::as_expected, .verdict = Verdict::compile_error};
    }
    findings.all.push_back(build_failure);
    // Nothing is expected of an olympiad task's solution that has no label.
    if (solution.subtask_labels && solution.subtask_labels->empty()) {
        findings.all.back().severity = Severity::warning;
        return {.name = solution.name};
    }
    if (build_failure.severity == Severity::error) {
        return {.name = solution.name, .status = Status::unexpected, .verdict = Verdict::compile_error};
    }
    return {.name = solution.name};
}

void report_final_verdict(const Solution& solution, const grading::Scoresheet& sheet, Findings& findings) {
    const bool judge_failed = sheet.verdict == Verdict::judge_error;
    findings.fail(
        {.code = judge_failed ? "checker-failed" : "unexpected-verdict",
         .message = fmt::format("{} gets {}{}{}{}", solution.name, code_of(sheet.verdict),
                                solution.final_verdicts.empty()
                                    ? ""
                                    : ", where it must get " + either_of(solution.final_verdicts),
                                sheet.message.empty() ? "" : ": ", sheet.message),
         .hint = judge_failed
                     ? "Mend the validator, the grader or the groups' settings."
                     : "Mend the solution or the tests, or give the solution the label that fits it.",
         .file = solution.path});
}

// For a solution of an olympiad task, which is labelled by subtask or not at all.
void check_by_subtask(const ProblemContext& tools, Matrix& matrix, std::size_t row, SolutionReport& report,
                      Findings& findings) {
    const Solution& solution = matrix.solutions()[row];
    grading::Scoresheet sheet = score_row(tools, matrix, row, {}, report);
    const auto may_yet_meet = [&](const SubtaskLabel& label) { return !label.failures.empty(); };
    std::vector<Diagnostic> unmet = unmet_subtask_labels(tools.problem, solution, report.cells);
    // The failure that a label names may come after the first.
    if (!unmet.empty() && solution.subtask_labels &&
        std::ranges::any_of(*solution.subtask_labels, may_yet_meet)) {
        matrix.fill([&](const Solution& other, const TestCase&) { return &other == &solution; },
                    Matrix::SkipPolicy::nothing);
        sheet = score_row(tools, matrix, row, {}, report);
        unmet = unmet_subtask_labels(tools.problem, solution, report.cells);
    }
    const bool judge_failed = sheet.verdict == Verdict::judge_error;
    if (judge_failed) {
        report_final_verdict(solution, sheet, findings);
    } else if (!unmet.empty()) {
        unmet.front().message +=
            unmet.size() > 1 ? fmt::format("; {} not met", counted(unmet.size() - 1, "more label")) : "";
        findings.fail(unmet.front());
    }
    report.status = judge_failed || !unmet.empty() ? Status::unexpected : Status::as_expected;
}

}  // namespace

SolutionReport check_row(const ProblemContext& tools, Matrix& matrix, std::size_t row, Findings& findings) {
    const Solution& solution = matrix.solutions()[row];
    if (solution.build_failure) {
        return report_build_failure(solution, *solution.build_failure, findings);
    }
    SolutionReport report{.name = solution.name};
    if (!matrix.is_judged()) {
        return report;
    }
    if (solution.subtask_labels) {
        check_by_subtask(tools, matrix, row, report, findings);
        return report;
    }
    std::vector<TestResult> static_tests;
    if (solution.executable) {
        static_tests = tools.static_validator.check_all(solution.source, *solution.executable);
    }
    grading::Scoresheet sheet = score_row(tools, matrix, row, static_tests, report);
    // A quick check needs the audit only where that may be what rejects a solution.
    const bool is_audited =
        sheet.verdict == Verdict::accepted && !(matrix.is_quick() && solution.is_accepted());
    const std::optional<TestResult> rejection =
        is_audited ? audit_solution(tools, matrix, row, findings) : std::nullopt;
    if (rejection) {
        // It shows as a failure of the test that gave the evidence.
        const auto test = std::ranges::find(matrix.tests(), rejection->name, &TestCase::name);
        Cell& cell = report.cells[static_cast<std::size_t>(test - matrix.tests().begin())];
        report.verdict = sheet.verdict = cell.verdict = rejection->verdict;
        sheet.message = cell.feedback = cell.message = rejection->message;
        grading::forfeit(tools.problem, sheet.score, sheet.groups, sheet.message);
        report.score = sheet.score;
        report.groups = sheet.groups;
    }
    const bool meets_label = is_among(solution.final_verdicts, sheet.verdict);
    // A solution in time_limit_exceeded/ may be wrong too, on an earlier test.
    const bool has_second_chance =
        std::ranges::any_of(solution.expectations, [&](const package::Expectation& rule) {
            return !rule.asks_nothing() && is_among(rule.permitted, sheet.verdict);
        });
    if (!meets_label && has_second_chance && !rejection) {
        matrix.fill([&](const Solution& other, const TestCase&) { return &other == &solution; },
                    Matrix::SkipPolicy::nothing);
        sheet = score_row(tools, matrix, row, static_tests, report);
    }
    // Static tests are held to the expectations as the others are.
    std::vector<TestCase> tests = matrix.tests();
    std::vector<Cell> cells = report.cells;
    for (const TestResult& result : static_tests) {
        tests.push_back({.name = result.name, .input = solution.path});
        cells.push_back({.verdict = result.verdict, .message = result.message, .feedback = result.message});
    }
    const std::size_t errors_before = findings.count(Severity::error);
    const Row checks{
        .problem = tools.problem, .solution = solution, .tests = tests, .cells = cells, .findings = findings};
    if (!meets_label && (solution.final_verdicts.empty() || has_second_chance)) {
        checks.check_expectations();
    }
    const bool misses_label = !meets_label && !solution.final_verdicts.empty() && !has_second_chance;
    if (findings.count(Severity::error) == errors_before &&
        (misses_label || sheet.verdict == Verdict::judge_error)) {
        report_final_verdict(solution, sheet, findings);
    }
    if (findings.count(Severity::error) == errors_before) {
        check_scores(tools.problem, solution, sheet, findings);
    }
    report.status =
        findings.count(Severity::error) == errors_before ? Status::as_expected : Status::unexpected;
    if (report.status == Status::as_expected && !rejection && !matrix.is_quick()) {
        checks.warn_of_single_catch();
    }
    checks.warn_of_variation();
    return report;
}

}  // namespace judge::authoring
