#pragma once

#include "judge/grading/run/execution.hpp"

namespace judge::grading {

// Runs a solution on the test, and then in a clean directory on the file that it left. The two runs share the
// time limit, and the second prints the output.
sandbox::RunResult execute_two_steps(const RunContext& solution, const TestCase& test);

}  // namespace judge::grading
