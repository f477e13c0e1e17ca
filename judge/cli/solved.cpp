#include "judge/cli/solved.hpp"

#include <spdlog/spdlog.h>

#include "judge/base/codecs/sha256.hpp"
#include "judge/cli/machine.hpp"

namespace judge::cli {
namespace {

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

}  // namespace

void record_if_solved(const Problem& problem, const GradeReport& report) {
    if (problem.editorial.empty() || report.verdict != Verdict::accepted ||
        report.tests_total < problem.tests.size() || !has_full_score(problem, report)) {
        return;
    }
    std::error_code failure;
    fs::create_directories(solved_record(problem), failure);
    if (failure) {
        spdlog::warn("could not note that the problem is solved: {}", failure.message());
    }
}

bool was_solved(const Problem& problem) {
    std::error_code never;
    return fs::exists(solved_record(problem), never);
}

}  // namespace judge::cli
