#pragma once

#include <sys/types.h>

#include <cstddef>
#include <vector>

#include "judge/base/units.hpp"

namespace judge::sandbox {

// What a run holds at one moment.
struct Usage {
    Seconds cpu_time{};
    Bytes memory{};  // resident or swapped out
    Bytes page_tables{};
    // Of the largest process, whether touched or not.
    Bytes address_space{};
    Bytes stack{};
    std::size_t processes = 0;
    std::size_t threads = 0;
};

// Without its children's.
Seconds own_cpu_time(pid_t process);
// All that descend from this process, or some more than `most` of them.
std::vector<pid_t> descendants(std::size_t most);
Usage measure(const std::vector<pid_t>& processes);
// Whether a thread would run if it had a core or its disk answered.
bool any_ready_to_run(const std::vector<pid_t>& processes);

}  // namespace judge::sandbox
