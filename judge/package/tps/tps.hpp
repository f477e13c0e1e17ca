#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// A task of the IOI's Task Preparation System, with problem.json. The problem comes with its directory.
void read_tps_task(Problem& problem);

}  // namespace judge::package
