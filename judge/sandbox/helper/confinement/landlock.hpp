#pragma once

#include "judge/base/files/descriptor.hpp"
#include "judge/sandbox/run.hpp"

namespace judge::sandbox {

// The version of the kernel's Landlock. Throws if it has none.
int landlock_abi();

// Allows the system's programs and libraries, the runtime's paths and `directory`, and bars all else that
// this version can.
Descriptor landlock_ruleset(int abi, int directory, const RunRequest& request);

}  // namespace judge::sandbox
