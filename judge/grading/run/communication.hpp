#pragma once

#include "judge/grading/check/interaction.hpp"

namespace judge::grading {

// Runs the processes of a solution once against the problem's manager. The run stands for all of them, and
// its output is what the manager printed.
Interaction communicate(const RunContext& solution, const toolchain::Executable& manager,
                        const TestCase& test);

}  // namespace judge::grading
