#pragma once

#include "judge/sandbox/helper/launch.hpp"
#include "judge/sandbox/helper/supervision/usage.hpp"

namespace judge::sandbox {

// Whether what looks like a crash, with little memory resident, came from wanting too much.
// Throws if it came from a limit that the judge inherited, which is the machine's fault.
bool died_for_memory(const RunRequest& request, const Confinement& confinement, const Outcome& outcome,
                     const Usage& peak);

// Whether a failed run's stderr ends with one of its runtime's memory errors.
bool reported_memory_error(const RunRequest& request, const Outcome& outcome, int errors);

}  // namespace judge::sandbox
