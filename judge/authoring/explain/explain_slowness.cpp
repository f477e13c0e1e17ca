#include <fmt/format.h>

#include "judge/authoring/explain/failed_test.hpp"
#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

constexpr double most_times_the_limit = 4;
// With less, another run could show nothing new.
constexpr double least_times_the_limit = 1.5;

std::string need_of(const TestResult& finished, Seconds limit, bool was_computing) {
    const Seconds needed = was_computing ? finished.cpu_time : finished.wall_time;
    const std::string end =
        finished.verdict == Verdict::accepted ? "its answer is right" : "fails: " + finished.message;
    return fmt::format("; given longer, it ends after {:.2f} s, {:.1f} times the limit, and {}",
                       needed.count(), needed / limit, end);
}

}  // namespace

void explain_slowness(const FailedTest& failed, Explanation& explanation) {
    const Seconds limit = failed.problem.limits.time;
    const TestResult& result = failed.result;
    const bool was_computing = result.cpu_time > limit;
    explanation.cause = was_computing ? "computing" : "waiting";
    explanation.message = was_computing
                              ? fmt::format("the program was computing when its {} ran out", to_text(limit))
                              : fmt::format(
                                    "the program was waiting, not computing: it used {} of CPU time in {}, "
                                    "so look for a sleep, a lock{}",
                                    to_text(result.cpu_time), to_text(result.wall_time),
                                    failed.problem.interactive ? ", or output that was not flushed"
                                                               : " or a thread that never ends");

    // A waiting program was already given more than the limit on the clock.
    const Seconds wall_limit = grading::run_limits_for(failed.problem.limits).wall_time;
    const Seconds wanted = most_times_the_limit * limit + (was_computing ? Seconds{} : Seconds(1));
    const Seconds slow_run_limit =
        std::min(wanted, std::chrono::floor<std::chrono::seconds>(failed.time_left() * 0.85) + Seconds{});
    if (slow_run_limit < least_times_the_limit * limit || (!was_computing && slow_run_limit <= wall_limit)) {
        explanation.message += "; there is no time here to try it for longer";
        return;
    }
    Problem patient = failed.problem;
    patient.limits.time = slow_run_limit;
    sandbox::RunLimits limits = grading::run_limits_for(patient.limits);
    limits.cpu_time = limits.wall_time = slow_run_limit;
    failed.context.progress.show("Running it for longer", 0, 0);
    const TestResult longer = grading::judge_run_once(failed.context, patient, failed.checker,
                                                      failed.executable, failed.test, limits)
                                  .result;
    explanation.message +=
        longer.verdict == Verdict::time_limit_exceeded
            ? fmt::format("; it has still not ended after {}, {:.1f} times the limit{}",
                          to_text(slow_run_limit), slow_run_limit / limit,
                          was_computing ? ", so look for an endless loop or a faster method" : "")
            : need_of(longer, limit, was_computing);
}

}  // namespace judge::authoring
