#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/grading/check/validator_protocol.hpp"
#include "judge/grading/run/execution.hpp"

namespace judge::grading {
namespace {

enum class TestlibExit {
    ok = 0,
    wrong_answer = 1,
    bad_format = 2,
    failure = 3,
    dirt = 4,
    points = 7,
    early_end = 8
};

// The exit code of _pc(n) is n, or n plus this where testlib was built for TESTSYS.
constexpr int partial_base = 50;

// The rest of the last line that starts with `label`. A checker may have printed other things before.
std::optional<std::string_view> after_label(std::string_view text, std::string_view label) {
    std::optional<std::string_view> rest;
    for (const std::string_view line : lines_of(text)) {
        rest = line.starts_with(label) ? line.substr(label.size()) : rest;
    }
    return rest;
}

std::optional<double> number_after(std::string_view text, std::string_view label) {
    const std::optional<std::string_view> rest = after_label(text, label);
    return rest ? parse_score(rest->substr(0, rest->find_first_of(" )"))) : std::nullopt;
}

// Only the message tells _pc(1) from a wrong answer, so it and the exit code must agree.
std::optional<double> partial_points(std::string_view text, int exit_code) {
    const std::optional<double> points = number_after(text, "partially correct (");
    // A rejection may quote the output, and so any line at all.
    const bool rejects = after_label(text, "wrong answer ") || after_label(text, "wrong output format ") ||
                         after_label(text, "unexpected eof ");
    if (rejects || !points || *points < 0 || *points > 1e6) {
        return std::nullopt;
    }
    const int whole = static_cast<int>(*points);
    return exit_code == whole % 256 || exit_code == (whole + partial_base) % 256 ? points : std::nullopt;
}

ReportedScore reported_by_testlib(const Problem& problem, std::optional<double> points) {
    constexpr double percent = 100;
    if (!points || !problem.points_are_shares) {
        return {.points = points};
    }
    return {.multiplier = std::min(1.0, *points > 1 ? *points / percent : *points)};
}

std::string end_of_errors(const sandbox::RunResult& run) {
    const Bytes size = size_of(run.errors.get());
    const Bytes kept = std::min(size, kibibytes(64));
    return read_range(run.errors.get(), Bytes{size.count - kept.count}, kept);
}

}  // namespace

Check read_testlib_run(const Problem& problem, std::string_view role, const sandbox::RunResult& run,
                       const sandbox::RunLimits& limits) {
    const std::string text = end_of_errors(run);
    const std::string said = as_one_line(text);
    const auto failed = [&](std::string_view how) {
        return Check{.message = fmt::format("the {} {}{}{}", role, how, said.empty() ? "" : ": ", said),
                     .feedback = text};
    };
    const auto judged = [&](bool accepted, std::optional<double> points = std::nullopt) {
        const std::string reason = said.empty() ? fmt::format("the {} rejected the output", role) : said;
        return Check{.outcome = accepted ? checkers::Outcome::accepted : checkers::Outcome::wrong_answer,
                     .message = accepted ? "" : reason,
                     .feedback = text,
                     .reported = reported_by_testlib(problem, points)};
    };
    if (run.exceeded || !run.exit_code) {
        return failed(describe_failure(run, limits));
    }
    if (const std::optional<double> points = partial_points(text, *run.exit_code)) {
        return judged(problem.scoring && *points > 0, points);
    }
    switch (static_cast<TestlibExit>(*run.exit_code)) {
        case TestlibExit::ok:
            return judged(true);
        case TestlibExit::wrong_answer:
        case TestlibExit::bad_format:
        case TestlibExit::dirt:
        case TestlibExit::early_end:
            return judged(false);
        case TestlibExit::points:
            if (const std::optional<double> points = number_after(text, "points ")) {
                return judged(problem.scoring ? *points > 0 : *points >= 100, points);
            }
            // quitpi passes an output with a note for a scorer, and gives no points of its own.
            if (after_label(text, "points points_info=")) {
                return judged(true);
            }
            return failed("exited with code 7 without printing \"points\" and a finite number");
        case TestlibExit::failure:
            return failed("reported a failure of its own");
    }
    return failed(fmt::format("exited with code {}, which testlib does not use", *run.exit_code));
}

}  // namespace judge::grading
