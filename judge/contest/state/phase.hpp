#pragma once

#include <array>

#include "judge/contest/state/records.hpp"

namespace judge::contest {

// The moments that a contest has reached.
struct Phases {
    std::optional<Time> started;
    std::optional<Time> frozen;
    std::optional<Time> ended;
    std::optional<Time> thawed;
    std::optional<Time> finalized;
    std::optional<Time> end_of_updates;

    bool is_running() const { return started && !ended; }
    bool is_frozen() const { return frozen && !thawed; }
    // By their names in the Contest API.
    std::array<std::pair<const char*, std::optional<Time>>, 6> named() const;
    // Those that were reached, each followed by a space.
    std::string names() const;
};

Phases phases_at(const Settings& settings, Time now);

std::optional<Time> end_of(const Schedule& schedule);
// Nothing for a contest without a freeze.
std::optional<Time> freeze_of(const Schedule& schedule);
// Whether its verdicts are kept from the public. The freeze goes by the time of the submission.
bool is_behind_freeze(const Settings& settings, const Phases& phases, const Submission& submission);
// Zero while there is no start.
Millis contest_time(const Settings& settings, Time time);

}  // namespace judge::contest
