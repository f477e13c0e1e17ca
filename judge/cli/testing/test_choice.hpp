#pragma once

#include "judge/model/problem.hpp"

namespace judge::cli {

// The names of the tests that --test means: by a name, a group, an input file, a pattern or a number.
// Empty if that is every test. Throws InputError for a word that means none.
std::vector<std::string> tests_meant_by(const Problem& problem, const std::vector<std::string>& words);

// Where a.cpp and b.cpp lie beside a1.in and b1.in, leaves out the tests that are named after another source,
// and remarks on it. Does nothing unless some are named after this one.
void keep_own_tests(Problem& problem, const fs::path& source);

}  // namespace judge::cli
