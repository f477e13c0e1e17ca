#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// Fills in what problem.yaml says. Refuses the forms of problem that cannot be graded.
void read_problem_yaml(Problem& problem);

// Throws the InputError for a sound package that needs what the judge lacks.
[[noreturn]] void refuse_unsupported(const fs::path& file, std::string_view feature);

}  // namespace judge::package
