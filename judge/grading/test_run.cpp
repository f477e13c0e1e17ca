#include "judge/grading/test_run.hpp"

#include <fmt/format.h>

#include <cmath>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/check/interaction.hpp"
#include "judge/grading/check/line_difference.hpp"
#include "judge/grading/check/validator_protocol.hpp"
#include "judge/grading/run/communication.hpp"
#include "judge/model/disclosure.hpp"
#include "judge/toolchain/cache/cache_index.hpp"

namespace judge::grading {
namespace {

// Timing noise only ever adds, so a run that ends this little over the limit is repeated and the fastest
// counts.
constexpr double close_to_limit = 1.3;
constexpr std::size_t most_runs = 3;

bool was_stopped_for_time(const sandbox::Outcome& run) {
    return run.exceeded == sandbox::Limit::cpu_time || run.exceeded == sandbox::Limit::wall_time;
}

std::string all_of_file(int file) {
    return read_range(file, {}, size_of(file));
}

std::string start_of(int file, Bytes shown = kibibytes(1)) {
    return excerpt(read_range(file, {}, shown + Bytes{1}), shown);
}

// One run of the solution. Without an interactor, only `run` means anything.
using Attempt = Interaction;

// Judges one program on one test. The result has the largest time and memory of any pass.
struct TestRun {
    const RunContext& solution;
    const Checker& checker;
    bool repeats_close_runs = true;
    const Problem& problem = solution.problem;
    JudgedRun judged{};

    JudgedRun judge(const TestCase& test) {
        judged.result.name = test.name;
        judged.result.state = test.unanswered ? TestState::unchecked : TestState::judged;
        if (checker.interactors(test).empty()) {
            run_passes(test, nullptr);
        }
        for (const toolchain::Executable& interactor : checker.interactors(test)) {
            if (!run_passes(test, &interactor)) {
                break;
            }
        }
        return std::move(judged);
    }

    // Whether all were accepted.
    bool run_passes(TestCase test, const toolchain::Executable* interactor) {
        TestResult& result = judged.result;
        std::shared_ptr<const ValidatorDirectory> earlier;
        for (std::size_t pass = 1;; ++pass) {
            Attempt attempt = fastest_attempt(test, interactor, earlier.get());
            const Check check = settle(attempt, test, interactor != nullptr, earlier.get());
            if (check.next_pass && pass >= problem.most_passes) {
                result.verdict = Verdict::judge_error;
                result.message =
                    fmt::format("the output validator asked for another pass, but validation_passes is {}",
                                problem.most_passes);
                result.reported = {};
            } else if (check.next_pass) {
                earlier = check.next_pass;
                test.input = earlier->next_input();
                test.verbatim_input = true;
                continue;
            }
            if (result.verdict != Verdict::accepted) {
                explain(attempt.run, test, pass, interactor != nullptr);
            } else if (solution.detail == Detail::everything || test.unanswered) {
                add_excerpts(attempt.run, test, interactor != nullptr);
            }
            judged.output = std::move(attempt.run.output);
            judged.errors = std::move(attempt.run.errors);
            return result.verdict == Verdict::accepted;
        }
    }

    Attempt one_attempt(const TestCase& test, const toolchain::Executable* interactor,
                        const ValidatorDirectory* earlier) const {
        if (interactor == nullptr) {
            return {.run = execute_solution(solution, test), .check = {}};
        }
        return problem.manager ? communicate(solution, *interactor, test)
                               : interact(solution, *interactor, checker.for_interactor(test), earlier);
    }

    Attempt fastest_attempt(const TestCase& test, const toolchain::Executable* interactor,
                            const ValidatorDirectory* earlier) {
        std::vector<Seconds> runs;
        const auto run_once = [&] {
            Attempt attempt = one_attempt(test, interactor, earlier);
            attempt.check = with_score_checked(problem, std::move(attempt.check), test.is_sample());
            if (attempt.interactor_decides) {
                // It may have gone on spinning after its last word, which no longer counts.
                attempt.run.cpu_time = std::min(attempt.run.cpu_time, problem.limits.time);
            }
            runs.push_back(attempt.run.cpu_time);
            return attempt;
        };
        Attempt best = run_once();
        while (repeats_close_runs && best.run.cpu_time > problem.limits.time &&
               !was_stopped_for_time(best.run) && runs.size() < most_runs) {
            if (Attempt again = run_once(); again.run.cpu_time < best.run.cpu_time) {
                best = std::move(again);
            }
        }
        TestResult& result = judged.result;
        if (best.run.cpu_time >= result.cpu_time) {
            result.cpu_time = best.run.cpu_time;
            result.runs = std::move(runs);
        }
        result.wall_time = std::max(result.wall_time, best.run.wall_time);
        result.memory = std::max(result.memory, best.run.peak_memory);
        result.exit_code = best.run.exit_code;
        result.signal = best.run.signal;
        judged.stopped_for_time = was_stopped_for_time(best.run) && !best.interactor_decides;
        return best;
    }

    bool checks_interactors_file() const {
        return (!problem.interactor.empty() || problem.manager) && !problem.output_validators.empty();
    }

    // Gives the pass its verdict. Returns an empty check if the run itself failed.
    Check settle(Attempt& attempt, const TestCase& test, bool interactive,
                 const ValidatorDirectory* earlier) {
        TestResult& result = judged.result;
        judged.feedback = attempt.check.feedback;
        result.team_message = attempt.check.team_message;
        if (!attempt.interactor_decides && blame_the_run(attempt)) {
            result.message_source = MessageSource::run;
            result.reported = {};
            return {};
        }
        Check check = attempt.check;
        if (attempt.run.lacks_output_file) {
            check = {.outcome = checkers::Outcome::wrong_answer,
                     .message = fmt::format("the program did not write its output to the file {}",
                                            problem.output_file),
                     .message_source = MessageSource::run};
        } else if (test.unanswered) {
            check = {.outcome = checkers::Outcome::accepted};
        } else if (!interactive || (check.accepted() && checks_interactors_file())) {
            check = checker.check(test, attempt.run.output.get(), solution.stop, earlier, &solution.program);
            check.inherit_from(attempt.check);
        }
        result.verdict = verdict_of(check.outcome);
        result.message = check.message;
        result.message_source = check.message_source;
        result.team_message = check.team_message;
        // Of several interactors, one may give the score while the others only accept.
        if (!check.accepted() || check.reported.points || check.reported.multiplier || earlier != nullptr) {
            result.reported = check.reported;
        }
        judged.feedback = check.feedback;
        return check;
    }

    // Whether the run itself failed, so that its output does not matter.
    bool blame_the_run(Attempt& attempt) {
        sandbox::RunResult& run = attempt.run;
        sandbox::RunLimits stated =
            with_driver_processes(problem, solution.program, run_limits_for(problem.limits));
        stated.cpu_time = problem.limits.time;
        // Whatever happened after the time limit would not have, under a stricter stopwatch.
        if (run.cpu_time > stated.cpu_time) {
            run.exceeded = sandbox::Limit::cpu_time;
        }
        if (run.succeeded()) {
            return false;
        }
        judged.result.verdict = verdict_of_failure(run);
        judged.result.message = "the program " + describe_failure(run, stated);
        if (attempt.deadlocked && run.exceeded == sandbox::Limit::wall_time) {
            judged.result.message += "; so was the interactor. Flush the output after each message";
        }
        return true;
    }

    void explain(const sandbox::RunResult& run, const TestCase& test, std::size_t pass, bool interactive) {
        TestResult& result = judged.result;
        if (problem.most_passes > 1) {
            result.message = fmt::format("pass {}: {}", pass, result.message);
        }
        if (result.verdict == Verdict::output_limit_exceeded && !interactive &&
            size_of(open_test_answer(test).get()) > problem.limits.output) {
            result.message += fmt::format(
                "; the answer {}.ans is itself larger, so the package's output limit is too low", test.name);
        }
        result.hint = test.hint;
        add_excerpts(run, test, interactive);
    }

    void add_excerpts(const sandbox::RunResult& run, const TestCase& test, bool interactive) {
        TestResult& result = judged.result;
        Excerpts excerpts = excerpts_of(test, run.output.get());
        excerpts.errors = last_errors(run);
        // An answer file there is for the validator, and not something that the program should have printed.
        if ((interactive && !checks_interactors_file()) || problem.most_passes > 1) {
            excerpts.expected.clear();
        } else if (solution.detail != Detail::failures && result.verdict == Verdict::wrong_answer &&
                   !test.unanswered) {
            result.difference = difference_of(all_of_file(open_test_answer(test).get()),
                                              all_of_file(run.output.get()), line_rules_for(problem, test));
        }
        if (test.unanswered) {
            excerpts.output = start_of(run.output.get(), kibibytes(16));
        }
        result.excerpts = std::move(excerpts);
    }
};

}  // namespace

Verdict verdict_of_failure(const sandbox::Outcome& run) {
    if (was_stopped_for_time(run)) {
        return Verdict::time_limit_exceeded;
    }
    if (run.exceeded == sandbox::Limit::memory) {
        return Verdict::memory_limit_exceeded;
    }
    return run.exceeded == sandbox::Limit::output ? Verdict::output_limit_exceeded : Verdict::run_time_error;
}

sandbox::RunLimits run_limits_for(const Limits& limits) {
    return {.cpu_time = limits.time * close_to_limit,
            .wall_time = 2 * limits.time + Seconds(1),
            .memory = limits.memory,
            .output = limits.output,
            .processes = limits.processes};
}

Excerpts excerpts_of(const TestCase& test, int output) {
    return {.input = start_of(open_test_input(test).get()),
            .expected = start_of(open_test_answer(test).get()),
            .output = start_of(output),
            .errors = {}};
}

void add_team_view(const Problem& problem, const TestCase& test, TestResult& result) {
    result.team_view = team_view_of(problem, test, result);
    if (!result.team_view || !result.team_view->has_details) {
        return;
    }
    const auto start_of_file = [](const fs::path& file) {
        return file.empty() ? "" : start_of(open_test_file(file).get());
    };
    const Disclosure shared = disclosure_of(problem, test);
    result.team_view->input =
        shared.input.is_judged_file
            ? start_of(open_test_input(test).get())
            : start_of_file(shared.input.is_shown() ? shared.input.shown : test.stand_ins.interaction);
    result.team_view->expected =
        start_of_file(shared.answer.is_judged_file ? test.answer : shared.answer.shown);
}

JudgedRun judge_test(const RunContext& solution, const Checker& checker, const TestCase& test) {
    if (!test.has_own_limits()) {
        return TestRun{.solution = solution, .checker = checker}.judge(test);
    }
    const auto share_of = [&](Bytes memory) {
        return Bytes{
            static_cast<std::uint64_t>(std::llround(static_cast<double>(memory.count) * test.memory_share))};
    };
    Problem stricter = solution.problem;
    stricter.limits.time *= test.time_share;
    stricter.limits.memory = share_of(stricter.limits.memory);
    RunContext own{.judge = solution.judge,
                   .problem = stricter,
                   .program = solution.program,
                   .limits = solution.limits,
                   .stop = solution.stop,
                   .detail = solution.detail};
    own.limits.cpu_time *= test.time_share;
    own.limits.memory = share_of(own.limits.memory);
    return TestRun{.solution = own, .checker = checker}.judge(test);
}

JudgedRun judge_run(JudgeContext& context, const Problem& problem, const Checker& checker,
                    const toolchain::Executable& program, const TestCase& test, Seconds slow_run_limit,
                    const std::stop_token& stop) {
    sandbox::RunLimits limits = run_limits_for(problem.limits);
    limits.cpu_time = std::max(limits.cpu_time, slow_run_limit);
    limits.wall_time = std::max(limits.wall_time, slow_run_limit + Seconds(1));
    return judge_test(
        {.judge = context, .problem = problem, .program = program, .limits = limits, .stop = stop}, checker,
        test);
}

JudgedRun judge_run_once(JudgeContext& context, const Problem& problem, const Checker& checker,
                         const toolchain::Executable& program, const TestCase& test,
                         const sandbox::RunLimits& limits) {
    const RunContext solution{
        .judge = context, .problem = problem, .program = program, .limits = limits, .stop = context.stop};
    return TestRun{.solution = solution, .checker = checker, .repeats_close_runs = false}.judge(test);
}

TestResult run_test(const RunContext& solution, const Checker& checker, const TestCase& test,
                    const OutputSink& on_output) {
    try {
        JudgedRun judged = judge_test(solution, checker, test);
        TestResult result = std::move(judged.result);
        if (on_output && judged.output) {
            on_output(result, judged.output.get());
        }
        add_team_view(solution.problem, test, result);
        return result;
    } catch (const std::exception& error) {
        return {.name = test.name,
                .verdict = Verdict::judge_error,
                .message = cause_and_remedy(error),
                .disk_was_full = toolchain::is_full_disk(error)};
    }
}

}  // namespace judge::grading
