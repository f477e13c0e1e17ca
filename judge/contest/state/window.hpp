#pragma once

#include "judge/contest/state/contest_state.hpp"

// Each team's own time: the contest's, as its Participation and a problem's Terms change it.
namespace judge::contest {

// Later than any schedule, and still safe to add to and to print.
constexpr Time distant_future{std::chrono::sys_days(std::chrono::year(9000) / 1 / 1)};

struct Window {
    Time start;
    Time end;

    bool contains(Time time) const { return start <= time && time < end; }
};

struct Deadline {
    Time due;
    Time closes;  // what comes in between is late
};

class TeamClock {
public:
    // Also for a team that is not there.
    TeamClock(const ContestState& state, const std::string& team_id)
        : TeamClock(state, state.settings, team_id) {}
    TeamClock(const ContestState& state, const Settings& settings, const std::string& team_id);
    TeamClock(const ContestState& state, const Settings& settings, const Participation& participation)
        : state_(state), settings_(settings), participation_(participation) {}

    const Participation& participation() const { return participation_; }
    // In which its submissions may count. Nothing while the contest, or the team's own clock, has no start.
    std::optional<Window> official_window() const;
    std::optional<Window> virtual_window() const;
    // The virtual one, if it has one.
    std::optional<Window> window() const;

    Deadline deadline_of(const ContestProblem& problem) const;
    bool is_late(const Submission& submission) const;
    // What the submission's score is multiplied by.
    double factor_of(const Submission& submission) const;
    // Whether it was made in the team's official time, whatever its problem's deadline.
    bool covers(const Submission& submission) const;
    // Since the team's start. Zero while the contest has none.
    Millis contest_time_of(const Submission& submission) const;

private:
    // Without any extra time.
    std::optional<Window> regular_window() const;
    Millis extra_time_for(const std::string& problem_id) const;

    const ContestState& state_;
    const Settings& settings_;
    const Participation& participation_;
};

// After which no team's submission counts. `distant_future` for a contest without a start.
Time last_end_of(const ContestState& state);
// The same for one problem.
Time last_close_of(const ContestState& state, const ContestProblem& problem);

}  // namespace judge::contest
