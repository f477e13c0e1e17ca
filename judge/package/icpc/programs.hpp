#pragma once

#include "judge/package/icpc/problem_yaml.hpp"

namespace judge::package {

// Finds the validators and the grader, in the folders of any version of the format.
void find_programs(Problem& problem, const Manifest& manifest);

}  // namespace judge::package
