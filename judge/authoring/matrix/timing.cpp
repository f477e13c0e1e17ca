#include "judge/authoring/matrix/timing.hpp"

#include <fmt/format.h>

#include <cmath>

#include "judge/base/text/text.hpp"

namespace judge::authoring {
namespace {

constexpr Seconds longest_run_to_infer_from{60};
constexpr double rounding_slack = 1e-9;

bool is_faster(const TimeBound& left, const TimeBound& right) {
    return std::pair(left.stopped, left.time) < std::pair(right.stopped, right.time);
}

std::optional<TimeBound> slowest_run(const Matrix& matrix, std::size_t row,
                                     const package::Expectation& rule) {
    std::optional<TimeBound> slowest;
    for (std::size_t column = 0; column < matrix.tests().size(); ++column) {
        const std::optional<Cell>& cell = matrix.row(row)[column];
        if (cell && !cell->skipped && rule.covers(matrix.tests()[column])) {
            // Stopped at the output limit, it may well have gone on for ever.
            const bool cut_short =
                rule.bounds_limit_from_above() && cell->verdict == Verdict::output_limit_exceeded;
            const TimeBound run{.solution = matrix.solutions()[row].name,
                                .test = matrix.tests()[column].name,
                                .time = cell->cpu_time,
                                .stopped = cell->was_stopped() || cut_short};
            slowest = std::max(slowest.value_or(run), run, is_faster);
        }
    }
    return slowest;
}

void find_bounds(const Matrix& matrix, Timing& timing) {
    timing.lower = timing.upper = std::nullopt;
    for (std::size_t row = 0; row < matrix.solutions().size(); ++row) {
        for (const package::Expectation& rule : matrix.solutions()[row].expectations) {
            const std::optional<TimeBound> run = slowest_run(matrix, row, rule);
            if (run && rule.bounds_limit_from_below()) {
                timing.lower = std::max(timing.lower.value_or(*run), *run, is_faster);
            }
            if (run && rule.bounds_limit_from_above() && !matrix.is_quick()) {
                timing.upper = std::min(timing.upper.value_or(*run), *run, is_faster);
            }
        }
    }
}

bool must_be_in_time(const Solution& solution, const TestCase& test) {
    return std::ranges::any_of(solution.expectations, [&](const package::Expectation& rule) {
        return rule.bounds_limit_from_below() && rule.covers(test);
    });
}

std::string describe_run(const TimeBound& run) {
    return fmt::format("{} {} {} on {}", run.solution, run.stopped ? "was stopped after" : "takes",
                       to_text(run.time), run.test);
}

void check_margins(const Timing& timing, Seconds limit, const fs::path& file, Findings& findings) {
    const TimingRules& rules = timing.rules;
    if (const double steps = limit / rules.resolution;
        rules.has_steps && std::abs(steps - std::round(steps)) > 1e-6) {
        findings.fail(
            {.code = "time-limit-resolution",
             .message = fmt::format("the time limit, {}, is not a multiple of the time resolution, {}",
                                    to_text(limit), to_text(rules.resolution)),
             .hint = fmt::format("Round it, or add \"time_resolution: {}\" to the limits.", limit.count()),
             .file = file});
    }
    const auto& lower = timing.lower;
    if (lower && (lower->stopped || lower->time * rules.accepted_to_limit > limit)) {
        findings.fail(
            {.code = "time-limit-too-tight",
             .message = fmt::format("{}; the time limit, {}, must be at least {} times that",
                                    describe_run(*lower), to_text(limit), rules.accepted_to_limit),
             .hint = fmt::format("Raise the limit to {} or more, or make the test or the solution lighter.",
                                 to_text(least_time_limit(
                                     lower->stopped ? std::max(lower->time, limit) : lower->time, rules))),
             .file = file});
    }
    const auto& upper = timing.upper;
    if (upper && !upper->stopped && upper->time < limit * rules.limit_to_too_slow) {
        findings.fail({.code = timing.inferred ? "no-time-limit-fits" : "time-limit-too-loose",
                       .message = fmt::format(
                           "{}, its slowest test; being too slow, it must take {} times the {}time limit, {}",
                           describe_run(*upper), rules.limit_to_too_slow,
                           timing.inferred ? "least possible " : "", to_text(limit)),
                       .hint = timing.inferred
                                   ? "Add a test that is heavier for it, or set a finer time_resolution."
                                   : "Add a test that is heavier for it, or lower the limit.",
                       .file = file});
    }
}

}  // namespace

Seconds least_time_limit(Seconds slowest, const TimingRules& rules) {
    const double steps = std::ceil(slowest * rules.accepted_to_limit / rules.resolution - rounding_slack);
    return std::max(1.0, steps) * rules.resolution;
}

std::optional<Seconds> infer_limit(ProblemContext& tools, Matrix& matrix, Timing& timing) {
    Seconds& limit = tools.problem.limits.time;
    const auto follow_the_runs = [&] {
        matrix.fill(must_be_in_time, Matrix::SkipPolicy::rest_after_timeout);
        find_bounds(matrix, timing);
        if (!timing.lower || timing.lower->stopped) {
            return false;
        }
        limit = least_time_limit(timing.lower->time, timing.rules);
        return true;
    };
    limit = longest_run_to_infer_from;
    // Remembered runs that turn out to be close to the inferred limit are measured again.
    if (!follow_the_runs() || (matrix.drop_cells_near_limit() && !follow_the_runs())) {
        return std::nullopt;
    }
    return limit;
}

Timing run_and_time(ProblemContext& tools, Matrix& matrix, Findings& findings) {
    const Problem& problem = tools.problem;
    const fs::path file = problem.manifest();
    Timing timing{.inferred = !problem.timing.limit_is_stated && !problem.submit_answer,
                  .rules = problem.timing};
    timing.limit = timing.inferred ? infer_limit(tools, matrix, timing) : problem.limits.time;
    if (timing.limit) {
        matrix.fill([](const Solution&, const TestCase&) { return true; },
                    Matrix::SkipPolicy::what_cannot_count);
        find_bounds(matrix, timing);
        Findings margins;
        check_margins(timing, problem.limits.time, file, margins);
        for (Finding& finding : margins.all) {
            // Only the newest format makes a rule of them.
            finding.severity =
                problem.format == PackageFormat::icpc_2025_09 ? Severity::error : Severity::warning;
            findings.all.push_back(std::move(finding));
        }
    } else if (timing.lower) {
        findings.fail({.code = "no-time-limit-fits",
                       .message = "no time limit can be inferred: " + describe_run(*timing.lower),
                       .hint = "Mend that solution, or state limits.time_limit.",
                       .file = file});
    }
    if (!timing.lower) {
        findings.fail({.code = "no-lower-bound",
                       .message = "no solution that ran bounds the time limit from below",
                       .hint = "Have an accepted solution, in an installed language, that is not marked "
                               "\"use_for_time_limit: false\".",
                       .file = file});
    }
    return timing;
}

}  // namespace judge::authoring
