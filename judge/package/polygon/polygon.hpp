#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// A Codeforces Polygon package: a directory with problem.xml. Throws InputError.
Problem read_polygon(const fs::path& directory);

}  // namespace judge::package
