#pragma once

#include "judge/package/icpc/problem_yaml.hpp"

namespace judge::package {

constexpr const char* domjudge_settings = "domjudge-problem.ini";

// Adds what .timelimit and domjudge-problem.ini say. problem.yaml wins over the latter, and that over the
// former.
void read_domjudge_files(Problem& problem, Manifest& manifest);

}  // namespace judge::package
