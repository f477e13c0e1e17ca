#pragma once

#include <csignal>

#include "judge/sandbox/slot.hpp"

namespace judge::sandbox {

// Calls `prepare_and_run` a second time if something outside, such as the kernel's out-of-memory killer, took
// the helper or the program. It includes the preparing because the first run may have changed its directory.
template <typename PrepareAndRun>
RunResult repeat_if_killed(PrepareAndRun prepare_and_run) {
    try {
        RunResult result = prepare_and_run();
        if (result.signal != SIGKILL || result.exceeded) {
            return result;
        }
    } catch (const HelperLost&) {
        return prepare_and_run();
    }
    return prepare_and_run();
}

}  // namespace judge::sandbox
