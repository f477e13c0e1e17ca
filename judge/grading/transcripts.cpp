#include "judge/grading/transcripts.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>

#include "judge/grading/check/transcript.hpp"
#include "judge/grading/test_run.hpp"

namespace judge::grading {
namespace {

constexpr std::size_t most_transcripts = 10;
// No further one is begun after this.
constexpr Seconds time_for_transcripts{3};

std::string transcript_of(RunContext solution, const Checker& checker, const TestCase& test,
                          const TestResult& judged) {
    const bool timed_out = judged.verdict == Verdict::time_limit_exceeded;
    sandbox::RunLimits& limits = solution.limits;
    if (timed_out) {
        // There is no need to learn whether it was close, or to sit out a deadlock again.
        limits.cpu_time = solution.problem.limits.time;
        if (judged.cpu_time < limits.cpu_time) {
            limits.wall_time = std::min(limits.wall_time, 2 * judged.cpu_time + Seconds(0.5));
        }
    }
    Transcript transcript;
    solution.transcript = &transcript;
    const TestResult again = judge_test(solution, checker, test).result;
    std::string text = transcript.text();
    if (again.verdict != judged.verdict || (!timed_out && again.message != judged.message)) {
        return fmt::format("… this second run ended differently from the judged one, with {}\n{}",
                           code_of(again.verdict), text);
    }
    return text.empty() ? "… neither side said anything\n" : text;
}

}  // namespace

void add_transcripts(const RunContext& solution, const Checker& checker, std::span<const TestCase> tests,
                     std::span<TestResult> results) {
    const auto end = std::chrono::steady_clock::now() + time_for_transcripts;
    std::size_t made = 0;
    for (TestResult& result : results) {
        if (!solution.problem.interactive || made == most_transcripts ||
            std::chrono::steady_clock::now() > end) {
            return;
        }
        if (result.verdict == Verdict::accepted || !result.excerpts) {
            continue;
        }
        const auto test = std::ranges::find(tests, result.name, &TestCase::name);
        if (test == tests.end() || checker.interactors(*test).empty()) {
            continue;
        }
        ++made;
        try {
            result.excerpts->transcript = transcript_of(solution, checker, *test, result);
        } catch (const std::exception& error) {
            spdlog::warn("no transcript of {}: {}", result.name, error.what());
        }
    }
}

}  // namespace judge::grading
