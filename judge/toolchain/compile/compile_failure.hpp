#pragma once

#include <string>
#include <string_view>

#include "judge/model/program.hpp"
#include "judge/sandbox/run.hpp"

namespace judge::toolchain {

// Whether the program might build without static linking and the precompiled header.
bool may_come_from_shortcuts(std::string_view log);

// Whether the log says that a tool of the compiler's was killed. The source may have worded that.
bool tells_of_killed_tool(std::string_view log);

// One line on why a compilation failed: the limit that it hit, a known cause, or else the first error.
std::string explain_compile_failure(const Program& program, std::string_view log,
                                    const sandbox::Outcome& outcome, const sandbox::RunLimits& limits);

}  // namespace judge::toolchain
