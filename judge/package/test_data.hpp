#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// Finds the written-out and the planned tests, gives them their settings, and puts them in judging order.
void read_tests(Problem& problem);

}  // namespace judge::package
