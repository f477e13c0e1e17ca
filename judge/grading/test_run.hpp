#pragma once

#include <functional>

#include "judge/grading/check/checker.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/model/grade_report.hpp"

namespace judge::grading {

// What a submission gets in the sandbox. It may run on past the time limit, to show whether it was close.
sandbox::RunLimits run_limits_for(const Limits& limits);

// Of a run that did not succeed.
Verdict verdict_of_failure(const sandbox::Outcome& run);

// For a failed test. It leaves `errors` empty.
Excerpts excerpts_of(const TestCase& test, int output);

// Gives a finished result its `team_view`.
void add_team_view(const Problem& problem, const TestCase& test, TestResult& result);

struct JudgedRun {
    TestResult result;
    Descriptor output{};
    Descriptor errors{};
    std::string feedback{};         // the checker's whole message
    bool stopped_for_time = false;  // so it would have needed longer than its times say
};

// Runs a program on one test, in all its passes, and checks its output. The verdict goes by the problem's
// limit, whatever the run is allowed. A failure of the machine is an exception.
JudgedRun judge_test(const RunContext& solution, const Checker& checker, const TestCase& test);

// The same under the usual limits, but with `slow_run_limit` of CPU time if that is more.
JudgedRun judge_run(JudgeContext& context, const Problem& problem, const Checker& checker,
                    const toolchain::Executable& program, const TestCase& test, Seconds slow_run_limit,
                    const std::stop_token& stop);

// The same, but under `limits` in place of the usual ones, and never repeated for being close to the limit.
JudgedRun judge_run_once(JudgeContext& context, const Problem& problem, const Checker& checker,
                         const toolchain::Executable& program, const TestCase& test,
                         const sandbox::RunLimits& limits);

// Is shown a test's whole output, as an open file. It may be called from several threads at once.
using OutputSink = std::function<void(const TestResult&, int output)>;

// The same for grading: a failure of the machine is a JE result, and only Cancelled is thrown.
TestResult run_test(const RunContext& solution, const Checker& checker, const TestCase& test,
                    const OutputSink& on_output = {});

}  // namespace judge::grading
