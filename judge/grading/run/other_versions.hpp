#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/program.hpp"

namespace judge::grading {

// The installed versions of its language in which a program with this compiler's log may compile.
std::vector<std::string> versions_worth_trying(const Program& program, std::string_view log);

// For a package's own program, which may be older than the usual version of its language and cannot say so.
// `program` is left in the version that compiled it; if none did, the first failure is returned.
toolchain::Build build_in_any_version(JudgeContext& context, Program& program, const Limits& limits);

}  // namespace judge::grading
