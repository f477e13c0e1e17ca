#pragma once

#include "judge/contest/state/transaction.hpp"

// Moving a contest through its phases.
namespace judge::contest {

// Refuses one that makes no sense in itself.
void require_sound(const Schedule& schedule);

// Refuses settings under which a submission that counts would no longer.
void require_submissions_inside(const ContestState& state, const Settings& settings);

enum class Unfreezing { refused, meant };

// A freeze that has begun, and whose length is left as it is, keeps its start: extending the contest reveals
// nothing. Refuses a schedule that would leave a submission outside the contest.
void reschedule(Transaction& transaction, Schedule schedule, Unfreezing unfreezing = Unfreezing::refused);
// The present one, but for that.
Schedule with_duration(const View& view, Millis duration);

// What is missing is cleared.
struct StartRequest {
    std::optional<Time> time{};
    std::optional<Millis> countdown_pause{};
};

// What is missing stays as it is.
struct ScheduleRequest {
    std::optional<Millis> duration{};
    std::optional<StartRequest> start{};
    std::optional<Millis> freeze{};
    Unfreezing unfreezing = Unfreezing::refused;
    bool may_act_at_once = true;  // by putting the start or the end in the past
};

void change_schedule(Transaction& transaction, const ScheduleRequest& request);
// As the Contest API allows it: refused if the old or the new start is past, or within 30 seconds.
void move_start(Transaction& transaction, const StartRequest& request);

// Each comes after all that has happened and takes effect at once, even within one millisecond.
void start_now(Transaction& transaction);
void freeze_now(Transaction& transaction);
void end_now(Transaction& transaction);
// At `time`, or now if that has passed.
void thaw(Transaction& transaction, Time time);
void thaw_now(Transaction& transaction);
// Refuses while anything is unjudged.
void finalize(Transaction& transaction);
void pause_judging(Transaction& transaction, bool paused);

}  // namespace judge::contest
