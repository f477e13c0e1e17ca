#pragma once

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"

namespace judge::worker {

// A statement or an editorial in LaTeX, as Markdown with dollar maths. Pandoc runs in the sandbox. Throws
// JudgeError if it is not installed or fails.
std::string latex_as_markdown(grading::JudgeContext& context, const Problem& problem, const fs::path& file);

}  // namespace judge::worker
