#pragma once

#include <span>
#include <string>

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/grade_report.hpp"

namespace judge::grading {

// Of a test or a group.
struct Grade {
    Verdict verdict = Verdict::accepted;
    double score = 0;
    std::string message{};  // names the test that failed

    bool accepted() const { return verdict == Verdict::accepted; }
};

// By the group's own rules.
Grade combine_grades(const TestGroup& group, std::span<const Grade> members);
// By the package's grader. One that fails in any way gives a judge error.
Grade ask_grader(JudgeContext& context, const toolchain::Executable& grader, const TestGroup& group,
                 std::span<const Grade> members);

// "12.5", and never "12.500000000000002".
std::string score_text(double score);

}  // namespace judge::grading
