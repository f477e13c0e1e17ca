#pragma once

#include <map>
#include <string>

#include "judge/model/problem.hpp"

namespace judge::package {

// Reads plan.yaml and its hashes, if the problem has them: sets its `generation` and adds the generated
// tests.
void read_plan(Problem& problem, std::map<std::string, TestCase>& tests);

// In the format of `sha256sum`.
std::string format_hashes(const std::map<std::string, std::string>& hashes);

}  // namespace judge::package
