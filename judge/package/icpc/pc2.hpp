#pragma once

#include "judge/base/text/yaml.hpp"
#include "judge/package/icpc/problem_yaml.hpp"

namespace judge::package {

// The keys `validator` and `input`, which PC² adds to a legacy problem.yaml. Refuses what it alone can do.
void read_pc2_keys(Problem& problem, const Yaml& yaml, Manifest& manifest);

}  // namespace judge::package
