#include "judge/contest/state/window.hpp"

#include <algorithm>

#include "judge/contest/state/phase.hpp"

namespace judge::contest {
namespace {

const Participation& participation_or_usual(const ContestState& state, const std::string& team_id) {
    static const Participation usual;
    const Participation* own = state.participations.find(team_id);
    return own != nullptr ? *own : usual;
}

}  // namespace

TeamClock::TeamClock(const ContestState& state, const Settings& settings, const std::string& team_id)
    : TeamClock(state, settings, participation_or_usual(state, team_id)) {}

std::optional<Window> TeamClock::regular_window() const {
    if (!settings_.schedule.start) {
        return std::nullopt;
    }
    const Window whole{.start = *settings_.schedule.start,
                       .end = *settings_.schedule.start + settings_.schedule.duration};
    if (!settings_.personal_duration) {
        return whole;
    }
    if (!participation_.start || participation_.kind != ParticipationKind::official) {
        return std::nullopt;
    }
    const Time start = std::max(whole.start, *participation_.start);
    return Window{.start = start, .end = std::min(whole.end, start + *settings_.personal_duration)};
}

Millis TeamClock::extra_time_for(const std::string& problem_id) const {
    const auto extension = participation_.extensions_ms.find(problem_id);
    return participation_.extra_time +
           Millis(extension != participation_.extensions_ms.end() ? extension->second : 0);
}

std::optional<Window> TeamClock::official_window() const {
    std::optional<Window> whole = regular_window();
    if (whole) {
        whole->end += participation_.extra_time;
        for (const auto& [problem_id, extension_ms] : participation_.extensions_ms) {
            if (const ContestProblem* problem = state_.problems.find(problem_id)) {
                whole->end = std::max(whole->end, deadline_of(*problem).closes);
            }
        }
    }
    return whole;
}

std::optional<Window> TeamClock::virtual_window() const {
    if (participation_.kind != ParticipationKind::virtual_contest || !participation_.start) {
        return std::nullopt;
    }
    const Millis length = settings_.personal_duration.value_or(settings_.schedule.duration);
    return Window{.start = *participation_.start,
                  .end = *participation_.start + length + participation_.extra_time};
}

std::optional<Window> TeamClock::window() const {
    const std::optional<Window> own = virtual_window();
    return own ? own : official_window();
}

Deadline TeamClock::deadline_of(const ContestProblem& problem) const {
    const std::optional<Window> regular = regular_window();
    const Time end = regular ? regular->end : end_of(settings_.schedule).value_or(distant_future);
    const Time due = std::min(end, problem.terms.deadline.value_or(end));
    const Millis extra = extra_time_for(problem.id);
    return {.due = due + extra, .closes = std::min(end, problem.terms.late_until.value_or(due)) + extra};
}

bool TeamClock::is_late(const Submission& submission) const {
    const ContestProblem& problem = state_.problems.at(submission.problem_id);
    return problem.terms.deadline && submission.is_official() && submission.time >= deadline_of(problem).due;
}

double TeamClock::factor_of(const Submission& submission) const {
    return is_late(submission) ? state_.problems.at(submission.problem_id).terms.late_factor.value_or(1) : 1;
}

bool TeamClock::covers(const Submission& submission) const {
    const std::optional<Window> regular = regular_window();
    return regular && submission.time >= regular->start &&
           submission.time < regular->end + extra_time_for(submission.problem_id);
}

Millis TeamClock::contest_time_of(const Submission& submission) const {
    std::optional<Window> own;
    if (submission.kind != ParticipationKind::upsolving) {
        own = submission.is_official() ? regular_window() : virtual_window();
    }
    return own ? submission.time - own->start : contest_time(settings_, submission.time);
}

Time last_end_of(const ContestState& state) {
    Time last = end_of(state.settings.schedule).value_or(distant_future);
    for (const Participation& participation : state.participations.all()) {
        if (const std::optional<Window> window =
                TeamClock(state, state.settings, participation).official_window()) {
            last = std::max(last, window->end);
        }
    }
    return last;
}

Time last_close_of(const ContestState& state, const ContestProblem& problem) {
    Time last = TeamClock(state, "").deadline_of(problem).closes;
    for (const Participation& participation : state.participations.all()) {
        if (participation.has_more_time()) {
            last =
                std::max(last, TeamClock(state, state.settings, participation).deadline_of(problem).closes);
        }
    }
    return state.settings.schedule.start ? last : distant_future;
}

}  // namespace judge::contest
