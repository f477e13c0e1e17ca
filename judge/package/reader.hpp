#pragma once

#include <string_view>
#include <vector>

#include "judge/model/problem.hpp"

namespace judge::package {

// Throws InputError for a package that is broken or that cannot be graded.
Problem read_package(const fs::path& directory);
// A directory that is no package is searched for loose tests.
Problem read_package_or_tests(const fs::path& directory);

std::vector<Problem> read_all_packages(const fs::path& parent);

// By the id or alias of a package in `bundled`, or else as a path. "./kings" is always a path.
Problem find_problem(std::string_view name, const fs::path& bundled);

}  // namespace judge::package
