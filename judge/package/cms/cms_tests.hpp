#pragma once

#include "judge/base/text/yaml.hpp"
#include "judge/model/problem.hpp"

namespace judge::package {

// The tests and the subtasks. The problem must have its programs already. `reference` may be empty.
void read_cms_tests(Problem& problem, const Yaml& yaml, const fs::path& reference);

}  // namespace judge::package
