#pragma once

#include <algorithm>

#include "judge/sandbox/run.hpp"

namespace judge::sandbox {

// Where a run's time has gone. A busy machine only adds to `ready`, which by itself costs no verdict.
struct TimeSpent {
    Seconds cpu_time{};
    Seconds asleep{};  // no thread was running or ready to run
    Seconds ready{};   // the rest
    // The CPU time that a program that only computes would have got during `ready`.
    Seconds offered{};
    bool is_asleep = false;

    // What the wall clock would show on an idle machine.
    Seconds charged() const { return asleep + std::min(cpu_time, ready); }
};

inline Seconds longest_time_in(const RunLimits& limits) {
    return std::max(limits.cpu_time, limits.wall_time);
}

// A program that yields or naps whenever it gets a core stays ready without ever using up its CPU time. The
// factor is a margin for the estimate of what it was offered.
inline Seconds most_offered(const RunLimits& limits) {
    return 4 * longest_time_in(limits);
}

}  // namespace judge::sandbox
