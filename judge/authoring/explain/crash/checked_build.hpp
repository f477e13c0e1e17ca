#pragma once

#include "judge/grading/run/judge_context.hpp"

namespace judge::authoring {

// Builds C or C++ with ASan, UBSan and the standard library's assertions, fit to run in the sandbox. Its log
// warns of uninitialised variables.
toolchain::Build build_checked(grading::JudgeContext& context, Program program, const Limits& limits);

// Enough for such a build of a program that stays within `limits`.
Bytes memory_when_checked(const Limits& limits);

}  // namespace judge::authoring
