#include "judge/contest/state/phase.hpp"

#include <algorithm>

namespace judge::contest {

std::array<std::pair<const char*, std::optional<Time>>, 6> Phases::named() const {
    return {{{"started", started},
             {"frozen", frozen},
             {"ended", ended},
             {"thawed", thawed},
             {"finalized", finalized},
             {"end_of_updates", end_of_updates}}};
}

std::string Phases::names() const {
    std::string text;
    for (const auto& [name, time] : named()) {
        text += time ? name + std::string(" ") : "";
    }
    return text;
}

std::optional<Time> end_of(const Schedule& schedule) {
    return schedule.start ? std::optional(*schedule.start + schedule.duration) : std::nullopt;
}

std::optional<Time> freeze_of(const Schedule& schedule) {
    return schedule.start && schedule.freeze > Millis(0)
               ? std::optional(*schedule.start + schedule.duration - schedule.freeze)
               : std::nullopt;
}

Phases phases_at(const Settings& settings, Time now) {
    const auto reached = [&](std::optional<Time> time) { return time && *time <= now ? time : std::nullopt; };
    Phases phases;
    phases.started = reached(settings.schedule.start);
    phases.frozen = reached(freeze_of(settings.schedule));
    phases.ended = reached(end_of(settings.schedule));
    phases.thawed = phases.frozen && phases.ended ? reached(settings.thaw) : std::nullopt;
    phases.finalized = settings.finalized;
    if (phases.finalized && !phases.is_frozen()) {
        phases.end_of_updates = std::max(*phases.finalized, phases.thawed.value_or(Time())) + Millis(1);
    }
    return phases;
}

bool is_behind_freeze(const Settings& settings, const Phases& phases, const Submission& submission) {
    const std::optional<Time> freeze = freeze_of(settings.schedule);
    return freeze && submission.is_official() && submission.time >= *freeze && !phases.thawed;
}

Millis contest_time(const Settings& settings, Time time) {
    return time - settings.schedule.start.value_or(time);
}

}  // namespace judge::contest
