#pragma once

#include <string>

#include "judge/model/problem.hpp"

namespace judge::package {

// Changes with anything in the package that a verdict depends on, and with nothing else.
std::string digest_of(const Problem& problem);
// Of all that a program is given in one test: its input, arguments and files.
std::string digest_of_input(const Problem& problem, const TestCase& test);

}  // namespace judge::package
