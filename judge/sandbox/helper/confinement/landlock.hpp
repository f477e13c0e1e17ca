#pragma once

#include "judge/base/files/descriptor.hpp"
#include "judge/sandbox/run.hpp"

namespace judge::sandbox {

// The version of the kernel's Landlock. Throws if it has none.
int landlock_abi();

// Allows the system's programs and libraries, the runtime's paths and `directory`, and bars all else that
// this version can.
Descriptor landlock_ruleset(int abi, int directory, const RunRequest& request);

// Lets the calling process, and no other, read its own /proc/self/maps, where the C library looks for the
// first thread's stack. The ruleset should serve no later run. Safe between clone and exec; -1 on failure.
long allow_own_memory_map(int ruleset);

}  // namespace judge::sandbox
