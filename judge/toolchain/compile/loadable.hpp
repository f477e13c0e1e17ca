#pragma once

#include "judge/base/files/files.hpp"
#include "judge/sandbox/run.hpp"

namespace judge::toolchain {

// Whether the kernel would start this file in the sandbox. A source can have its compiler make one that it
// would not, such as a library, or a program with a loader of its own choice.
bool is_loadable(const fs::path& file, const sandbox::Runtime& runtime);

}  // namespace judge::toolchain
