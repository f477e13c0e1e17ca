#pragma once

#include "judge/base/text/yaml.hpp"
#include "judge/model/problem.hpp"

namespace judge::package {

// The `limits` of problem.yaml. Call it once the problem's format and type are known.
void read_limits(Problem& problem, const std::optional<Yaml>& limits, const fs::path& file);

}  // namespace judge::package
