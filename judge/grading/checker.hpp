#pragma once

#include <optional>

#include "checkers/check.hpp"
#include "judge/grading/workshop.hpp"
#include "judge/model/problem.hpp"

namespace judge::grading {

struct Check {
    checkers::Outcome outcome = checkers::Outcome::judge_error;
    std::string message{};   // one line; empty when accepted
    std::string feedback{};  // judgemessage.txt, whatever the outcome

    bool accepted() const { return outcome == checkers::Outcome::accepted; }
};

// A problem's way of checking outputs: a built-in checker, or its own output validator in the sandbox.
class Checker {
public:
    Checker(Workshop& workshop, const Problem& problem) : workshop_(workshop), problem_(problem) {}

    // Call it before the rest. Throws JudgeError if the package's validator does not compile.
    void build();

    // Reads `output` from its start. Thread-safe. A validator that fails in any way gives judge_error.
    Check check(const TestCase& test, int output, const std::stop_token& stop) const;
    // Of all that a check depends on, apart from the test and the output.
    std::string digest() const;

private:
    Check run_validator(const toolchain::Executable& validator, const TestCase& test, int output,
                        const std::stop_token& stop) const;

    Workshop& workshop_;
    const Problem& problem_;
    std::optional<toolchain::Executable> validator_;
};

}  // namespace judge::grading
