#pragma once

#include "judge/grading/workshop.hpp"
#include "judge/model/problem.hpp"
#include "judge/model/program.hpp"

namespace judge::grading {

// A generator or a validator, with the headers beside it and the judge's own for such programs.
Program read_tool(const Problem& problem, const fs::path& source);
// One of the package's solutions.
Program read_solution(const Problem& problem, const fs::path& source);
// Adds the files that the package includes with every submission.
Program with_included_files(const Problem& problem, Program submission);

// Throws JudgeError if it does not compile.
toolchain::Executable build_or_blame(Workshop& workshop, const Program& program, const fs::path& source);

// Generous, since they only guard against a package's program running away.
sandbox::RunLimits package_program_limits();

}  // namespace judge::grading
