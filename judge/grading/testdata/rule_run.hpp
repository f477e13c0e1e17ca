#pragma once

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"

namespace judge::grading {

// What the command of a rule in generators.yaml made.
struct RuleOutput {
    Descriptor input{};
    Descriptor answer{};    // empty unless it wrote testcase.ans
    std::string failure{};  // a clause on what the program did wrong; empty if it did well
};

// Runs it in a directory of its own, and again with the next seed for as long as it fails and has attempts
// left.
RuleOutput run_rule(JudgeContext& context, const toolchain::Executable& generator, const GeneratorCall& call,
                    const TestCase& test);

}  // namespace judge::grading
