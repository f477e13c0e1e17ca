#include "judge/sandbox/helper/supervision/timekeeper.hpp"

#include <unistd.h>

#include "judge/sandbox/helper/supervision/usage.hpp"

namespace judge::sandbox {
namespace {

constexpr Seconds look_interval{0.01};
// After a longer gap the helper was frozen, and most likely the program with it.
constexpr Seconds longest_gap{0.5};
constexpr Seconds trial_length{0.1};  // a usual period of a cgroup's CPU quota

}  // namespace

bool Timekeeper::look(const std::vector<pid_t>& processes, Seconds cpu_time) {
    if (std::chrono::steady_clock::now() - last_look_ < look_interval) {
        return false;
    }
    const bool is_asleep = !any_ready_to_run(processes);
    const Moment now = std::chrono::steady_clock::now();
    const Seconds gap = std::min<Seconds>(now - last_look_, longest_gap);
    // Doubt counts in the program's favour. If it ran between two sightings, then whatever made us late, such
    // as a cgroup's quota, may have held it up too.
    Seconds slept{};
    if (is_asleep && spent_.is_asleep) {
        slept = cpu_time == spent_.cpu_time ? gap : std::min(gap, 2 * look_interval);
    }
    spent_.asleep += slept;
    spent_.ready += gap - slept;
    spent_.cpu_time = cpu_time;
    spent_.is_asleep = is_asleep;
    last_look_ = now;
    try_core();
    return true;
}

void Timekeeper::try_core() {
    // With the program's, so that it cannot lower the share by crowding the helper out.
    const auto cpu_time = [this] { return own_cpu_time(::getpid()) + spent_.cpu_time; };
    const Seconds untried = spent_.ready - ready_at_last_trial_;
    if (!trial_) {
        if (untried > trial_interval_) {
            trial_ = Trial{.start = last_look_, .cpu_time = cpu_time()};
        }
    } else if (const Seconds length = last_look_ - trial_->start; length >= trial_length) {
        spent_.offered += untried * std::clamp((cpu_time() - trial_->cpu_time) / length, 0.0, 1.0);
        ready_at_last_trial_ = spent_.ready;
        trial_.reset();
    }
}

}  // namespace judge::sandbox
