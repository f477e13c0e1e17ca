#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// Fills in what judge.yaml says, or its defaults where there is none.
void read_judge_yaml(Problem& problem);

}  // namespace judge::package
