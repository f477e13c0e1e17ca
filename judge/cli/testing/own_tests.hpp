#pragma once

#include "judge/model/problem.hpp"

// Tells a source's loose tests from those of other problems in and under its folder, by their names alone.
namespace judge::cli {

// Leaves out the tests of other problems, and remarks on it: b1.in or B/1.in for a.cpp, and those in a
// subfolder with a solution of its own. None may be left. If the rest have a judge.yaml in their subfolder,
// it applies.
void keep_own_tests(Problem& problem, const fs::path& source);

// What a new test's name must start with for the other solutions here to leave it out. Empty if there are
// none. `helpers` are sources that belong to this one, such as its brute force.
std::string own_test_prefix(const fs::path& source, const std::vector<fs::path>& helpers);

// Whether it is called what generators and checkers are, as gen.py or a_checker.cpp.
bool is_named_as_tool(const fs::path& source);

}  // namespace judge::cli
