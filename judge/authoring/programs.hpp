#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "judge/authoring/finding.hpp"
#include "judge/grading/run/judge_context.hpp"
#include "judge/grading/testdata/submitted_answers.hpp"
#include "judge/package/solutions/submissions.hpp"

namespace judge::authoring {

// One of a package's programs: its executable, or else why there is none.
struct Built {
    Program source{};
    std::optional<toolchain::Executable> executable{};
    std::optional<Finding> build_failure{};  // a warning if it was skipped, an error if it does not compile
};

Built try_to_build(grading::JudgeContext& context, const fs::path& path, const Limits& limits,
                   const std::function<Program()>& read);

struct Solution : package::ExampleSubmission, Built {
    std::optional<grading::SubmittedAnswers> answers{};  // in place of a program, for a submit-answer problem

    bool can_run() const { return executable || answers; }
};

// With its included files and constants, in the language and with the entry point that the package gives it.
Program read_example(const Problem& problem, const package::ExampleSubmission& submission);

std::vector<Solution> build_solutions(grading::JudgeContext& context, const Problem& problem,
                                      const std::vector<package::ExampleSubmission>& submissions);

// A program seeded with time(0) repeats itself within a second. Call these before running one a second time.
bool may_read_clock(const Program& program);
void wait_for_next_second();

}  // namespace judge::authoring
