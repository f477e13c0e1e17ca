#pragma once

#include "judge/grading/run/judge_context.hpp"

// Small programs of our own that show what a machine can do. A failure of the machine is an exception.
namespace judge::grading {

// Builds and runs the language's example. Returns what went wrong, or nothing.
std::string try_language(JudgeContext& context, const toolchain::Language& language);
// The CPU time of one fixed piece of work, in C++.
Seconds time_fixed_work(JudgeContext& context);

}  // namespace judge::grading
