#pragma once

#include "judge/base/text/yaml.hpp"
#include "judge/package/solutions/submissions.hpp"

namespace judge::package {

// One entry of submissions.yaml: first what it asks of all tests, on top of `base`, then of each subset.
std::vector<Expectation> read_expectations(const Problem& problem, const Yaml& entry,
                                           const Expectation& base);

}  // namespace judge::package
