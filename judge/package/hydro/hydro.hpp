#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// Whether the folder has a config.yaml or config.yml with Hydro's keys. Many other programs use those names.
bool has_hydro_config(const fs::path& folder);

// A problem as Hydro exports it, or its testdata/ alone. The problem comes with its directory.
void read_hydro_task(Problem& problem);

}  // namespace judge::package
