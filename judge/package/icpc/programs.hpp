#pragma once

#include "judge/package/icpc/problem_yaml.hpp"

namespace judge::package {

// Finds the validators and the grader, in the folders of any version of the format.
void find_programs(Problem& problem, const Manifest& manifest);

// Once the tests are read: sees whether the output validators are testlib's checkers and interactor, unless
// that is `stated`.
void choose_protocol(Problem& problem, std::optional<Protocol> stated);

}  // namespace judge::package
