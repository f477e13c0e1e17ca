#pragma once

#include "judge/base/text/yaml.hpp"
#include "judge/model/problem.hpp"

namespace judge::package {

// The tests in `folder`, with their subtasks and limits. The problem must have its programs already.
void read_hydro_tests(Problem& problem, const fs::path& folder, const Yaml& config);

}  // namespace judge::package
