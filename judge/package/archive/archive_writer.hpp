#pragma once

#include <map>

#include "judge/base/files/files.hpp"

namespace judge::package {

// Packs the files of `directory`, with no folder at the top, as judges take them. The same files always give
// the same bytes.
void write_archive(const fs::path& directory, const fs::path& destination);

using Files = std::map<std::string, std::string>;  // relative path to content

// The same in memory.
std::string zipped(const Files& files);

}  // namespace judge::package
