#pragma once

#include "judge/base/text/yaml.hpp"
#include "judge/model/problem.hpp"

namespace judge::package {

// The cases and the batches. The problem must have its checker already.
void read_dmoj_tests(Problem& problem, const Yaml& init);

}  // namespace judge::package
