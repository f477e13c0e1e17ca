#pragma once

#include <csignal>

#include "judge/sandbox/slot.hpp"

namespace judge::sandbox {

inline bool was_killed_from_outside(const Outcome& outcome) {
    return outcome.signal == SIGKILL && !outcome.exceeded;
}

inline bool was_killed_from_outside(const InteractiveResult& result) {
    return was_killed_from_outside(result.program) || was_killed_from_outside(result.partner);
}

inline bool was_killed_from_outside(const ManagedResult& result) {
    return was_killed_from_outside(result.failed_process ? result.processes[*result.failed_process]
                                                         : result.manager);
}

// Calls `prepare_and_run` a second time if something outside, such as the kernel's out-of-memory killer, took
// the helper or the program. It includes the preparing because the first run may have changed its directory.
template <typename PrepareAndRun>
auto repeat_if_killed(PrepareAndRun prepare_and_run) {
    try {
        auto result = prepare_and_run();
        if (!was_killed_from_outside(result)) {
            return result;
        }
    } catch (const HelperLost&) {
        return prepare_and_run();
    }
    return prepare_and_run();
}

}  // namespace judge::sandbox
