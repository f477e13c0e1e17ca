#pragma once

#include "judge/sandbox/helper/launch.hpp"
#include "judge/sandbox/helper/usage.hpp"

namespace judge::sandbox {

// Whether what looks like a crash, with little memory resident, came from wanting too much.
// Throws if it came from a limit that the judge inherited, which is the machine's fault.
bool died_for_memory(const RunRequest& request, const Confinement& confinement, const Outcome& outcome,
                     const Usage& peak);

}  // namespace judge::sandbox
