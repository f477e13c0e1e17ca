#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <vector>

#include "judge/sandbox/time_spent.hpp"

namespace judge::sandbox {

// Tells a run's sleep from its waiting for a core, by looking at its threads every 10 ms.
//
// How busy the machine is cannot be learnt from the program, which can pretend to starve. So each time that
// it has been ready for as long as its limits, the helper computes for a moment and sees what share it gets.
class Timekeeper {
public:
    explicit Timekeeper(const RunLimits& limits) : trial_interval_(longest_time_in(limits)) {}

    // False if no look was due.
    bool look(const std::vector<pid_t>& processes, Seconds cpu_time);
    const TimeSpent& spent() const { return spent_; }
    // While this holds, the helper must not sleep.
    bool is_trying_core() const { return trial_.has_value(); }

private:
    using Moment = std::chrono::steady_clock::time_point;

    struct Trial {
        Moment start;
        Seconds cpu_time;  // the helper's and the program's together
    };

    void try_core();

    Seconds trial_interval_;
    TimeSpent spent_;
    Moment last_look_ = std::chrono::steady_clock::now();
    std::optional<Trial> trial_;
    Seconds ready_at_last_trial_{};
};

}  // namespace judge::sandbox
