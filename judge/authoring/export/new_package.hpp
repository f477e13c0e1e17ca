#pragma once

#include <vector>

#include "judge/base/files/files.hpp"

namespace judge::authoring {

// Writes a small, complete problem into a new or empty directory, and returns its files, relative to it.
std::vector<fs::path> write_new_package(const fs::path& directory);

}  // namespace judge::authoring
