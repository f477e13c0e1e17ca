#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// A problem with init.yml. The problem comes with its directory.
void read_dmoj_task(Problem& problem);

}  // namespace judge::package
