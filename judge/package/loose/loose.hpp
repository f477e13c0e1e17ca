#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// Whether a directory is neither a package nor one that has lost its problem.yaml.
bool holds_loose_tests(const fs::path& directory);

// The inputs and answers in and under a directory, with the settings of its judge.yaml if it has one.
// Throws InputError if there are none, or if an input has two answers.
Problem read_loose_tests(const fs::path& directory);

// The same with no tests, for a folder that has none yet. A package's settings are not read.
Problem read_loose_settings(const fs::path& directory);

}  // namespace judge::package
