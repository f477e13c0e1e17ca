#pragma once

#include "judge/package/icpc/data/data_folder.hpp"

namespace judge::package {

// Gives a test what its folders and its own files say of it. The nearest that has a key wins.
void apply_settings(const Problem& problem, const DataFolder& data, TestCase& test);

}  // namespace judge::package
