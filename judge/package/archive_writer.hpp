#pragma once

#include "judge/base/files.hpp"

namespace judge::package {

// Packs the files of `directory`, with no folder at the top, as judges take them. The same files always give
// the same bytes.
void write_archive(const fs::path& directory, const fs::path& destination);

}  // namespace judge::package
