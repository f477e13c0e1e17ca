#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"

namespace judge::authoring {

// "a", "a and b", "a, b, c and 7 more"
std::string listed(const std::vector<std::string>& names);
// One word of a command that is safe to paste into a shell, and to print.
std::string shell_word(std::string_view word);
// "random.cpp 7 100"
std::string command_of(const GeneratorCall& call);

// Where its author would edit a test: the file, or the plan if that is generated. `ending` is ".in" or
// ".ans".
fs::path place_of(const Problem& problem, const TestCase& test, std::string_view ending = ".in");
fs::path plan_file(const Problem& problem);
// As much of a file as a report shows.
std::string shown_start(const fs::path& file);

}  // namespace judge::authoring
