#pragma once

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"
#include "judge/model/program.hpp"

namespace judge::grading {

// A generator or a validator, a file or a directory, with the headers beside it, those among the generators,
// and the judge's own for such programs.
Program read_tool(const Problem& problem, const fs::path& source);
// One of the package's solutions. An empty `language` is told from the names.
Program read_solution(const Problem& problem, const fs::path& source, std::string_view language = {});
// Its language as the package format names it: "cpp" for every version of C++.
const std::string& language_code_of(const Program& program);
// Adds the files that the package includes with every submission.
Program with_included_files(const Problem& problem, Program submission);
bool is_included_file(const Problem& problem, const std::string& name, const std::string& content);

// Throws JudgeError if it does not compile.
toolchain::Executable build_or_blame(JudgeContext& context, const Program& program, const fs::path& source);

// Generous, since they only guard against a package's program running away.
Limits limits_for_tools();
sandbox::RunLimits package_program_limits();

}  // namespace judge::grading
