#pragma once

#include "judge/package/icpc/problem_yaml.hpp"

namespace judge::package {

// Finds the written-out and the planned tests, gives them their settings, puts them in judging order, and
// reads how they are scored.
void read_tests(Problem& problem, const Manifest& manifest);

// The cases in data/invalid_input, invalid_output or valid_output, which test the validators. An answer may
// be missing.
std::vector<TestCase> read_validation_tests(const Problem& problem, const fs::path& folder);

}  // namespace judge::package
