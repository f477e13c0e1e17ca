#include "judge/authoring/explain/explain.hpp"

#include <fmt/format.h>

#include "judge/authoring/explain/failed_test.hpp"
#include "judge/base/parallel.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/grading/testdata/test_set.hpp"

namespace judge::authoring {
namespace {

// Why the step did not finish, or nothing if it did.
std::string failure_of(const std::function<void()>& step) {
    try {
        step();
        return {};
    } catch (const Cancelled&) {
        return "the time for explaining ran out";
    } catch (const std::exception& error) {
        return cause_and_remedy(error);
    }
}

void add_shortfall(Explanation& explanation, std::string_view what, const std::string& failure) {
    if (!failure.empty()) {
        explanation.message += fmt::format("; {} did not finish: {}", what, failure);
    }
}

void inquire(const FailedTest& failed, const FailedTest& for_shrinking, Explanation& explanation) {
    if (failed.result.verdict == Verdict::time_limit_exceeded) {
        explain_slowness(failed, explanation);
        return;
    }
    const bool is_wrong = failed.result.verdict == Verdict::wrong_answer;
    std::optional<Fault> fault;
    std::string fault_failure;
    std::string shrinking_failure;
    parallel_for(is_wrong ? 2 : 1, 2, [&](std::size_t step) {
        if (step == 0) {
            fault_failure = failure_of([&] { fault = find_fault(failed); });
        } else {
            shrinking_failure = failure_of([&] { explain_wrong_answer(for_shrinking, explanation); });
        }
    });
    if (fault) {
        if (is_wrong && explanation.cause != "different-output") {
            fault->message += "; " + explanation.message;
        }
        static_cast<Fault&>(explanation) = std::move(*fault);
    } else if (fault_failure.empty() && toolchain::language_named(failed.program.language).gcc_shortcuts) {
        explanation.message += "; the sanitizers find no undefined behaviour on this test";
    }
    add_shortfall(explanation, "the search for a fault in the code", fault_failure);
    add_shortfall(explanation, "shrinking the input", shrinking_failure);
}

struct BudgetedWorkshop {
    BudgetedWorkshop(grading::JudgeContext& plain, Seconds time)
        : budget(plain.runner, time), context(budget, plain.cache, plain.progress, plain.stop) {}

    TimeBudget budget;
    grading::JudgeContext context;
};

void prepare_and_inquire(grading::JudgeContext& plain, const Problem& problem, const Program& submission,
                         const TestResult& result, Seconds time, Explanation& explanation) {
    BudgetedWorkshop first(plain, time);
    grading::JudgeContext& context = first.context;
    const grading::TestSet set = grading::build_tests(
        context, problem, explanation.is_secret ? grading::Selection::all : grading::Selection::samples);
    const auto test = std::ranges::find(set.tests, result.name, &TestCase::name);
    grading::Checker checker(context, problem);
    checker.build();
    const Program program = grading::with_included_files(problem, submission);
    const toolchain::Build build = context.compiler.build(program, problem.limits);
    if (test == set.tests.end() || !build.executable) {
        throw std::runtime_error("the package or the compiler has changed since the verdict");
    }
    const toolchain::Executable& executable = *build.executable;
    const auto inquiry_in = [&](BudgetedWorkshop& place) {
        return FailedTest{.context = place.context,
                          .problem = problem,
                          .checker = checker,
                          .program = program,
                          .executable = executable,
                          .test = *test,
                          .result = result,
                          .budget = place.budget};
    };
    // Shrinking takes all the time that it is given, and must leave the search for a fault its own.
    BudgetedWorkshop second(plain, first.budget.left());
    inquire(inquiry_in(first), inquiry_in(second), explanation);
}

}  // namespace

const TestResult* test_to_explain(const GradeReport& report) {
    // A static test and a submitted answer have no run.
    const auto failed = std::ranges::find_if(report.tests, [](const TestResult& test) {
        return test.verdict != Verdict::accepted && test.excerpts && !test.runs.empty();
    });
    return failed == report.tests.end() || report.verdict == Verdict::judge_error ? nullptr : &*failed;
}

std::optional<Explanation> explain(grading::JudgeContext& context, const Problem& problem,
                                   const Program& submission, const GradeReport& report, Seconds time) {
    const TestResult* result = test_to_explain(report);
    if (result == nullptr) {
        return std::nullopt;
    }
    const Excerpts excerpts = result->excerpts.value_or(Excerpts{});
    Explanation explanation{{.cause = "unknown", .message = result->message}};
    explanation.test = result->name;
    explanation.is_secret = std::ranges::none_of(
        problem.tests, [&](const TestCase& test) { return test.name == result->name && test.is_sample(); });
    explanation.input = excerpts.input;
    if (result->verdict == Verdict::wrong_answer) {
        explanation.cause = "different-output";
        explanation.expected = excerpts.expected;
        explanation.output = excerpts.output;
    }
    Problem as_judged = problem;
    as_judged.limits = report.limits;

    const std::string failure =
        failure_of([&] { prepare_and_inquire(context, as_judged, submission, *result, time, explanation); });
    if (context.stop.stop_requested()) {
        throw Cancelled{};
    }
    add_shortfall(explanation, "running it again", failure);
    return explanation;
}

}  // namespace judge::authoring
