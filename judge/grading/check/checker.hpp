#pragma once

#include <span>
#include <vector>

#include "judge/grading/check/check.hpp"
#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"

namespace judge::grading {

// A problem's way of checking outputs: a built-in checker, or its own programs in the sandbox.
class Checker {
public:
    Checker(JudgeContext& context, const Problem& problem) : context_(context), problem_(problem) {}

    // Call it before the rest. Throws JudgeError if one of the package's programs does not compile.
    void build();

    // Reads `output` from its start. Thread-safe. A validator that fails in any way gives judge_error.
    // `earlier` is the `next_pass` of the pass before, and `submission` the program that wrote the output.
    Check check(const TestCase& test, int output, const std::stop_token& stop,
                const ValidatorDirectory* earlier = nullptr,
                const toolchain::Executable* submission = nullptr) const;
    // What a solution must talk to, one after the other. Empty unless the problem is interactive.
    std::span<const toolchain::Executable> interactors(const TestCase& test) const;
    // The test with the arguments that those get.
    TestCase for_interactor(TestCase test) const;
    // Of all that a check depends on, apart from the test and the output.
    std::string digest() const;
    const Problem& problem() const { return problem_; }

private:
    std::span<const toolchain::Executable> validators_for(const TestCase& test) const;
    Check run_validator(const toolchain::Executable& validator, const TestCase& test, int output,
                        const std::stop_token& stop, const ValidatorDirectory* earlier,
                        const toolchain::Executable* submission) const;

    JudgeContext& context_;
    const Problem& problem_;
    std::vector<toolchain::Executable> validators_;
    std::vector<toolchain::Executable> interactor_;  // Polygon's, a manager, or none
    // Whether Polygon's programs are told --testset and --group.
    bool checker_takes_testset_ = false;
    bool interactor_takes_testset_ = false;
};

}  // namespace judge::grading
