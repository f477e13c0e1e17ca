#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// Reads `audits` of judge.yaml, which may name tests: so those must have been read.
void read_audits(Problem& problem);

}  // namespace judge::package
