#include "judge/cli/history.hpp"

#include <spdlog/spdlog.h>

#include "judge/base/codecs/sha256.hpp"
#include "judge/cli/machine.hpp"

namespace judge::cli {
namespace {

fs::path attempt_record(const Problem& problem) {
    return cache_directory() / "attempts" / Digest().add(problem.id).add(problem.uuid).hex();
}

// With the number of tests, since a grading on a few chosen ones may have left the others out of `problem`.
fs::path solved_record(const Problem& problem) {
    return cache_directory() / "solved" /
           Digest().add(problem.id).add(problem.uuid).add(std::to_string(problem.tests.size())).hex();
}

bool has_full_score(const Problem& problem, const GradeReport& report) {
    constexpr double rounding = 1e-6;
    return !report.score || problem.lower_score_is_better || report.max_score == unbounded_score ||
           *report.score >= report.max_score - rounding;
}

void keep_record(const fs::path& record, std::string_view what) {
    std::error_code failure;
    fs::create_directories(record, failure);
    if (failure) {
        spdlog::warn("could not note {}: {}", what, failure.message());
    }
}

bool has_record(const fs::path& record) {
    std::error_code never;
    return fs::exists(record, never);
}

}  // namespace

void record_attempt(const Problem& problem) {
    keep_record(attempt_record(problem), "the attempt for the hints");
}

bool was_attempted(const Problem& problem) {
    return has_record(attempt_record(problem));
}

void record_if_solved(const Problem& problem, const GradeReport& report) {
    if (!problem.editorial.empty() && report.verdict == Verdict::accepted &&
        report.tests_total >= problem.tests.size() && has_full_score(problem, report)) {
        keep_record(solved_record(problem), "that the problem is solved");
    }
}

bool was_solved(const Problem& problem) {
    return has_record(solved_record(problem));
}

}  // namespace judge::cli
