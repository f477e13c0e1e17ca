#pragma once

#include <string>
#include <vector>

#include "judge/base/files/files.hpp"

namespace judge::authoring {

// Writes a small, complete problem into a new or empty directory, and returns its files, relative to it.
// `kind` names a folder of generators/templates.
std::vector<fs::path> write_new_package(const fs::path& directory, const std::string& kind);

}  // namespace judge::authoring
