#include "judge/grading/test_run.hpp"

#include <fmt/format.h>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text.hpp"
#include "judge/grading/execution.hpp"

namespace judge::grading {
namespace {

// Timing noise only ever adds, so a run that ends this little over the limit is repeated and the fastest
// counts.
constexpr double close_to_limit = 1.3;
constexpr std::size_t most_runs = 3;

bool was_stopped_for_time(const sandbox::Outcome& run) {
    return run.exceeded == sandbox::Limit::cpu_time || run.exceeded == sandbox::Limit::wall_time;
}

Verdict verdict_of_failure(const sandbox::Outcome& run) {
    if (was_stopped_for_time(run)) {
        return Verdict::time_limit_exceeded;
    }
    if (run.exceeded == sandbox::Limit::memory) {
        return Verdict::memory_limit_exceeded;
    }
    return run.exceeded == sandbox::Limit::output ? Verdict::output_limit_exceeded : Verdict::run_time_error;
}

std::string start_of(int file) {
    constexpr Bytes shown = kibibytes(1);
    return excerpt(read_range(file, {}, shown + Bytes{1}), shown);
}

// Whether the run itself failed, so that its output does not matter.
bool blame_the_run(const Problem& problem, sandbox::RunResult& run, TestResult& result) {
    sandbox::RunLimits stated = run_limits_for(problem.limits);
    stated.cpu_time = problem.limits.time;
    // Whatever happened after the time limit would not have, under a stricter stopwatch.
    if (run.cpu_time > stated.cpu_time) {
        run.exceeded = sandbox::Limit::cpu_time;
    }
    if (!run.succeeded()) {
        result.verdict = verdict_of_failure(run);
        result.message = "the program " + describe_failure(run, stated);
    }
    return !run.succeeded();
}

}  // namespace

sandbox::RunLimits run_limits_for(const Limits& limits) {
    return {.cpu_time = limits.time * close_to_limit,
            .wall_time = 2 * limits.time + Seconds(1),
            .memory = limits.memory,
            .output = limits.output};
}

Verdict verdict_of(checkers::Outcome outcome) {
    if (outcome == checkers::Outcome::judge_error) {
        return Verdict::judge_error;
    }
    return outcome == checkers::Outcome::accepted ? Verdict::accepted : Verdict::wrong_answer;
}

JudgedRun judge_run(Workshop& workshop, const Problem& problem, const Checker& checker,
                    const toolchain::Executable& program, const TestCase& test, Seconds patience,
                    const std::stop_token& stop) {
    JudgedRun judged{.result = {.name = test.name}};
    TestResult& result = judged.result;
    sandbox::RunLimits limits = run_limits_for(problem.limits);
    limits.cpu_time = std::max(limits.cpu_time, patience);
    limits.wall_time = std::max(limits.wall_time, patience + Seconds(1));
    const auto run_once = [&] {
        sandbox::RunResult run = execute(workshop, program, test, limits, problem.allow_file_writing, stop);
        result.runs.push_back(run.cpu_time);
        return run;
    };
    sandbox::RunResult run = run_once();
    while (run.cpu_time > problem.limits.time && !was_stopped_for_time(run) &&
           result.runs.size() < most_runs) {
        if (sandbox::RunResult again = run_once(); again.cpu_time < run.cpu_time) {
            run = std::move(again);
        }
    }
    judged.stopped_for_time = was_stopped_for_time(run);
    result.cpu_time = run.cpu_time;
    result.wall_time = run.wall_time;
    result.memory = run.peak_memory;
    result.exit_code = run.exit_code;
    result.signal = run.signal;
    if (!blame_the_run(problem, run, result)) {
        Check check = checker.check(test, run.output.get(), stop);
        result.verdict = verdict_of(check.outcome);
        result.message = std::move(check.message);
        judged.feedback = std::move(check.feedback);
    }
    if (result.verdict != Verdict::accepted) {
        result.hint = test.hint;
        result.excerpts = Excerpts{.input = start_of(open_test_file(test.input).get()),
                                   .expected = start_of(open_test_file(test.answer).get()),
                                   .output = start_of(run.output.get()),
                                   .errors = last_errors(run)};
    }
    judged.output = std::move(run.output);
    return judged;
}

TestResult run_test(Workshop& workshop, const Problem& problem, const Checker& checker,
                    const toolchain::Executable& program, const TestCase& test, const std::stop_token& stop) {
    try {
        return judge_run(workshop, problem, checker, program, test, {}, stop).result;
    } catch (const std::exception& error) {
        return {.name = test.name, .verdict = Verdict::judge_error, .message = cause_and_remedy(error)};
    }
}

}  // namespace judge::grading
