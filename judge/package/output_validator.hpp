#pragma once

#include <map>
#include <string>

#include "judge/model/problem.hpp"

namespace judge::package {

// Makes output_validator/ the problem's checker, if there is one. Refuses one that is not in C++.
void find_output_validator(Problem& problem);

// Relative path to content, with the problem's constants filled in.
std::map<std::string, std::string> output_validator_files(const Problem& problem);

}  // namespace judge::package
