#pragma once

#include <span>

#include "judge/grading/score/group_grade.hpp"

namespace judge::grading {

struct Scoresheet {
    Verdict verdict = Verdict::judge_error;
    std::string message{};  // the first failure that counts, even if it was forgiven
    // These three only for a scoring problem that was run whole.
    std::optional<double> score{};
    double max_score = unbounded_score;
    std::vector<GroupResult> groups{};
    std::vector<bool> reached{};  // the tests that a judge going one at a time would have run
};

// Makes one verdict and score of the tests' results.
class Scorer {
public:
    Scorer(JudgeContext& context, const Problem& problem) : context_(context), problem_(problem) {}

    // Call it before the rest. Throws JudgeError if the package's grader does not compile.
    void build();

    // `rules` are from rules_for. A test that was not run is skipped, and `static_tests` has a result for
    // each of the problem's. Gives each result its score, or JE for an impossible one. Thread-safe.
    Scoresheet score(const TestGroup& rules, std::span<TestResult> tests,
                     std::span<TestResult> static_tests) const;

private:
    JudgeContext& context_;
    const Problem& problem_;
    std::optional<toolchain::Executable> grader_;
};

}  // namespace judge::grading
