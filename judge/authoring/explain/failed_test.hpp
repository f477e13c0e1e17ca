#pragma once

#include "judge/authoring/explain/explanation.hpp"
#include "judge/authoring/explain/time_budget.hpp"
#include "judge/authoring/problem_context.hpp"
#include "judge/grading/test_run.hpp"

namespace judge::authoring {

// One failed test, and what it takes to run it again. The context runs its programs through `budget`.
struct FailedTest {
    grading::JudgeContext& context;
    const Problem& problem;
    const grading::Checker& checker;
    const Program& program;  // with its included files
    const toolchain::Executable& executable;
    const TestCase& test;
    const TestResult& result;
    const TimeBudget& budget;

    Seconds time_left() const { return budget.left(); }
    grading::JudgedRun rerun() const {
        return grading::judge_run_once(context, problem, checker, executable, test,
                                       grading::run_limits_for(problem.limits));
    }
};

// Reruns the test: C and C++ under the sanitizers, and other languages for their traceback.
std::optional<Fault> find_fault(const FailedTest& failed);

// These two fill in the explanation as they go, so that it holds what was known when the time ran out.
void explain_wrong_answer(const FailedTest& failed, Explanation& explanation);
void explain_slowness(const FailedTest& failed, Explanation& explanation);

}  // namespace judge::authoring
