#pragma once

#include "judge/model/problem.hpp"

namespace judge::cli {

// The names of the tests that --test means: by a name, a group, an input file, a pattern or a number.
// Empty if that is every test. Throws InputError for a word that means none.
std::vector<std::string> tests_meant_by(const Problem& problem, const std::vector<std::string>& words);

}  // namespace judge::cli
