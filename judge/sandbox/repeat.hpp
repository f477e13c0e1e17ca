#pragma once

#include <csignal>
#include <utility>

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

// Calls `prepare_and_run` again if something outside, such as the kernel's out-of-memory killer, took the
// helper or the program. It includes the preparing because the first run may have changed its directory.
// Each cause has its own repeat, since a program can kill itself and must not use up the helper's.
template <typename PrepareAndRun>
auto repeat_if_killed(PrepareAndRun prepare_and_run) {
    bool was_program_killed = false;
    bool was_helper_lost = false;
    while (true) {
        try {
            auto result = prepare_and_run();
            if (!was_killed_from_outside(result) || std::exchange(was_program_killed, true)) {
                return result;
            }
        } catch (const HelperLost&) {
            if (std::exchange(was_helper_lost, true)) {
                throw;
            }
        }
    }
}

}  // namespace judge::sandbox
