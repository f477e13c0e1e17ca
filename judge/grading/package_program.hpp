#pragma once

#include "judge/grading/workshop.hpp"
#include "judge/model/problem.hpp"
#include "judge/model/program.hpp"

namespace judge::grading {

// A generator or a validator, with the headers beside it, those among the generators, and the judge's own for
// such programs.
Program read_tool(const Problem& problem, const fs::path& source);
// All the files of output_validator/, with those of the judge's headers that it names.
Program read_output_validator(const Problem& problem);
// One of the package's solutions. An empty `language` is told from the names.
Program read_solution(const Problem& problem, const fs::path& source, std::string_view language = {});
// Adds the files that the package includes with every submission.
Program with_included_files(const Problem& problem, Program submission);

// Throws JudgeError if it does not compile.
toolchain::Executable build_or_blame(Workshop& workshop, const Program& program, const fs::path& source);

// Generous, since they only guard against a package's program running away.
sandbox::RunLimits package_program_limits();

}  // namespace judge::grading
