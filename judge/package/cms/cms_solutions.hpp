#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// Those in sol/, with the labels of task-maker's @check comments. The problem must have its subtasks already.
void read_cms_solutions(Problem& problem);

}  // namespace judge::package
