#pragma once

#include <map>

#include "judge/package/submissions.hpp"
#include "judge/package/yaml.hpp"

namespace judge::package {

// By the name of the folder.
std::map<std::string, Expectation> default_expectations();

// One entry of submissions.yaml: first what it asks of all tests, on top of `base`, then of each subset.
std::vector<Expectation> read_expectations(const Yaml& entry, const Expectation& base);

}  // namespace judge::package
