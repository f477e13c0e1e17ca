#pragma once

#include "checkers/check.hpp"
#include "judge/grading/workshop.hpp"
#include "judge/model/judgement.hpp"

namespace judge::grading {

// What a submission gets in the sandbox. It may run on past the time limit, to show whether it was close.
sandbox::RunLimits run_limits_for(const Limits& limits);

Verdict verdict_of(checkers::Outcome outcome);

// Runs a program on one test and checks its output. A failure of the machine is a JE result; only Cancelled
// is thrown.
TestResult run_test(Workshop& workshop, const Problem& problem, const toolchain::Executable& program,
                    const TestCase& test, const std::stop_token& stop);

}  // namespace judge::grading
