#pragma once

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/grade_report.hpp"
#include "judge/model/program.hpp"

// Likely causes of a rejection. They come from text that the contestant controls, so they change only
// messages, and never a verdict.
namespace judge::grading {

// The compilation's failure, with what would mend it. `submission` is without the included files.
std::string advise_on_compilation(JudgeContext& context, const Problem& problem, const Program& submission,
                                  const Compilation& compilation);

// Adds to a failed test's message. That may quote the program's stderr, and is as secret as the test.
void advise_on_test(const Problem& problem, const Program& submission, const TestCase& test,
                    TestResult& result);

}  // namespace judge::grading
