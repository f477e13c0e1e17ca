#pragma once

#include "judge/authoring/explain/explanation.hpp"
#include "judge/grading/run/judge_context.hpp"
#include "judge/model/grade_report.hpp"
#include "judge/model/program.hpp"

namespace judge::authoring {

constexpr Seconds explaining_time{15};

// The first test that the program itself failed. Null if there is none, and so nothing to explain.
const TestResult* test_to_explain(const GradeReport& report);

// `submission` is what Grader::grade was given. `time` is a TimeBudget, and when that runs out the result is
// what was found by then; a failure on the way becomes part of the message. Throws only Cancelled.
// Thread-safe.
std::optional<Explanation> explain(grading::JudgeContext& context, const Problem& problem,
                                   const Program& submission, const GradeReport& report,
                                   Seconds time = explaining_time);

}  // namespace judge::authoring
