#pragma once

#include "judge/model/problem.hpp"
#include "judge/sandbox/run.hpp"

namespace judge::statement {

// A statement or an editorial in LaTeX, as Markdown with dollar maths. Pandoc runs in the sandbox. Throws
// JudgeError if it is not installed or fails.
std::string latex_as_markdown(sandbox::Runner& runner, const fs::path& scratch, const std::stop_token& stop,
                              const Problem& problem, const fs::path& file);

}  // namespace judge::statement
