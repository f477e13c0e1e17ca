#pragma once

#include "judge/base/files/files.hpp"

namespace judge::package {

// Whether two archives unpack to the same package: the same files, links and empty folders, and the same
// files executable. Times, order, compression and the name of a folder at the top do not count. It reads the
// files only if all their names and sizes agree. False if either is damaged or unsafe.
bool hold_same_package(const fs::path& archive, const fs::path& other);

}  // namespace judge::package
