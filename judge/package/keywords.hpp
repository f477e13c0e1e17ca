#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// Those of problem.yaml. They bear on no verdict, so whatever is not plain text there is passed over.
std::vector<std::string> keywords_of(const Problem& problem);

}  // namespace judge::package
