#pragma once

#include <optional>

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/grade_report.hpp"
#include "judge/model/program.hpp"

namespace judge::grading {

// A package's program that judges the submitted files themselves.
class StaticValidator {
public:
    StaticValidator(JudgeContext& context, const Problem& problem) : context_(context), problem_(problem) {}

    // Call it before the rest. Does nothing for a problem without static tests. Throws JudgeError if the
    // validator is missing or does not compile.
    void build();

    // A result for each static test, named GROUP/static. `submission` has its included files. Thread-safe.
    // Any failure is a JE result, and only Cancelled is thrown.
    std::vector<TestResult> check_all(const Program& submission, const toolchain::Executable& built) const;

private:
    TestResult check(const Program& submission, const toolchain::Executable& built,
                     const StaticTest& test) const;

    JudgeContext& context_;
    const Problem& problem_;
    std::optional<toolchain::Executable> validator_;
};

}  // namespace judge::grading
