#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// A task with task.yaml, as CMS imports it and task-maker builds it. The problem comes with its directory.
void read_cms_task(Problem& problem);

}  // namespace judge::package
