#include "judge/classroom/judging/judgement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "judge/authoring/explain/crash/traceback.hpp"
#include "judge/authoring/explain/difference.hpp"
#include "judge/base/text/text.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::classroom {
namespace {

// What the sandbox and the checker add to a run.
constexpr Seconds cost_of_starting{0.002};

// What can be said without running the program again.
void explain_at_a_glance(const Program& program, Failure& failure) {
    std::optional<authoring::Fault> fault;
    if (failure.verdict == Verdict::run_time_error) {
        // The traceback has the student's name for a lone file, and places go by ours.
        fault = authoring::read_traceback(
            program.is_directory
                ? failure.errors
                : replace_all(failure.errors, program.name, toolchain::lone_file_of(program)),
            program);
    } else if (failure.verdict == Verdict::wrong_answer && !failure.expected.empty() &&
               !failure.expected.ends_with("…") && !failure.output.ends_with("…")) {
        fault = authoring::slight_difference(failure.expected, failure.output);
    }
    if (fault) {
        failure.explanation =
            printable((fault->line > 0 ? fmt::format("on line {}: ", fault->line) : "") + fault->message);
        failure.source_line = printable(fault->source_line);
    }
}

Failure told_failure(const Program& program, const GradeReport& report, bool reveals_tests) {
    const TestResult* test = failure_to_tell(report, reveals_tests);
    if (test == nullptr) {
        return {};
    }
    const Excerpts excerpts = test->excerpts.value_or(Excerpts{});
    const std::optional<TeamView> view = reveals_tests ? TeamView{.message = test->message,
                                                                  .has_details = true,
                                                                  .input = excerpts.input,
                                                                  .expected = excerpts.expected,
                                                                  .has_output = true}
                                                       : test->team_view;
    Failure failure{.verdict = test->verdict, .test = view ? printable(test->name) : ""};
    if (!view || !view->has_details) {
        return failure;
    }
    failure.message = printable(view->message);
    failure.hint = printable(test->hint);
    failure.has_details = true;
    failure.input = printable(view->input);
    failure.expected = printable(view->expected);
    failure.output = view->has_output ? printable(excerpts.output) : "";
    failure.errors = printable(excerpts.errors);
    explain_at_a_glance(program, failure);
    if (failure.explanation.empty() && behaviour_of(*test, {}).symptom == Symptom::extra_text &&
        failure.expected == printable(excerpts.expected)) {
        failure.explanation =
            "the answer is there, but with other text around it; print no prompts or labels";
    }
    return failure;
}

}  // namespace

std::size_t Judgement::tests_passed() const {
    return static_cast<std::size_t>(std::ranges::count(runs, Verdict::accepted, &Run::verdict));
}

const Run* Judgement::run_on(const std::string& test) const {
    const auto found = std::ranges::find(runs, test, &Run::test);
    return found == runs.end() ? nullptr : &*found;
}

const TestResult* failure_to_tell(const GradeReport& report, bool reveals_tests) {
    const TestResult* first = nullptr;
    for (const TestResult& test : report.tests) {
        if (test.verdict == Verdict::accepted) {
            continue;
        }
        if (reveals_tests || (test.team_view && test.team_view->has_details)) {
            return &test;
        }
        first = first == nullptr ? &test : first;
    }
    return first;
}

Run run_of(const TestResult& result, Circumstances circumstances) {
    const bool has_passed = result.verdict == Verdict::accepted;
    return {.test = printable(result.name),
            .verdict = result.verdict,
            .message = has_passed ? "" : printable(result.message),
            .output = has_passed || !result.excerpts ? "" : printable(result.excerpts->output),
            .behaviour = behaviour_of(result, circumstances)};
}

Judgement judgement_of(const Problem& problem, const Program& program, const GradeReport& report) {
    Judgement judgement{.verdict = report.verdict,
                        .message = printable(report.message),
                        .compiler_log = report.compilation.ok ? "" : printable(report.compilation.log),
                        .disclosed_failure = told_failure(program, report, false),
                        .full_failure = told_failure(program, report, true),
                        .judging_seconds = report.compilation.wall_time.count(),
                        .quickest_run_seconds = problem.limits.time.count()};
    const Circumstances circumstances{
        .has_own_checker = !problem.output_validators.empty(),
        .passes_some_test = std::ranges::count(report.tests, Verdict::accepted, &TestResult::verdict) > 0};
    for (const TestResult& test : report.tests) {
        judgement.runs.push_back(run_of(test, circumstances));
        const double seconds = (test.cpu_time + cost_of_starting).count();
        judgement.judging_seconds += seconds;
        judgement.quickest_run_seconds = std::min(judgement.quickest_run_seconds, seconds);
    }
    for (const GroupResult& group : report.groups) {
        if (group.max_score > 0 && group.max_score != unbounded_score) {
            judgement.subtasks.push_back(
                {.name = printable(group.name),
                 .score = mark_text(group.score) + " of " + mark_text(group.max_score)});
        }
    }
    for (const Flag& flag : report.flags) {
        judgement.flags.push_back(printable(flag.message));
    }
    const std::size_t passed = judgement.tests_passed();
    // One that passes every test and is still rejected broke a rule, such as that against stored answers.
    const bool forfeits = passed == report.tests_total && report.verdict != Verdict::accepted;
    if (has_package_score(problem)) {
        judgement.score = report.score.value_or(0);
    } else if (report.verdict == Verdict::accepted) {
        judgement.score = 100;
    } else if (!forfeits && report.tests_total > 0) {
        judgement.score = 100 * static_cast<double>(passed) / static_cast<double>(report.tests_total);
    }
    return judgement;
}

bool has_package_score(const Problem& problem) {
    return problem.scoring && !problem.has_no_score;
}

double rounded_mark(double score, double max_score) {
    const double rounded = std::round(score * 100) / 100;
    return rounded >= max_score && score < max_score - 1e-9 ? std::floor(score * 100) / 100 : rounded;
}

std::string mark_text(double mark) {
    std::string text = fmt::format("{:.2f}", mark);
    text.erase(text.find_last_not_of('0') + 1);
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

}  // namespace judge::classroom
