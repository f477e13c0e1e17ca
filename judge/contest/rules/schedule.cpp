#include "judge/contest/rules/schedule.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/contest/rules/submitting.hpp"
#include "judge/contest/state/differences.hpp"

namespace judge::contest {
namespace {

void require_nothing_revealed(const Transaction& transaction, const Schedule& schedule) {
    const Time freeze = freeze_of(schedule).value_or(Time::max());
    if (std::ranges::any_of(transaction.state.submissions.all(), [&](const Submission& it) {
            return transaction.is_frozen(it) && it.time < freeze;
        })) {
        throw RequestError(
            ErrorKind::conflict, "this would show the public verdicts that are frozen",
            "Leave the freeze as it is. If you mean it, choose \"unfreeze\" with the schedule on "
            "the server.");
    }
}

void require_no_sudden_phase(const View& view, const Schedule& schedule) {
    const Phases then = phases_at({.schedule = schedule}, view.now);
    const char* const hint = "Correct it. If you mean it, tick \"At once\" and save again.";
    if (then.started && !view.phases.started) {
        throw RequestError(ErrorKind::conflict,
                           "that start has passed, so everyone would see the problems at once", hint);
    }
    if (then.ended && !view.phases.ended) {
        throw RequestError(ErrorKind::conflict, "that end has passed, so the contest would end at once",
                           hint);
    }
}

// They all state their time since the start.
void announce_timed_objects(Transaction& transaction) {
    transaction.announce_submissions();
    for (const Clarification& clarification : transaction.state.clarifications.all()) {
        transaction.put(clarification);
    }
}

// The next moment that no submission has yet.
Time after_submissions(const Transaction& transaction) {
    Time time = transaction.now;
    for (const Submission& submission : transaction.state.submissions.all()) {
        time = std::max(time, submission.time + Millis(1));
    }
    return time;
}

Time running_since(const Transaction& transaction) {
    if (!transaction.phases.started || transaction.phases.ended) {
        throw RequestError(ErrorKind::conflict, "the contest is not running", "See its schedule.");
    }
    return *transaction.phases.started;
}

}  // namespace

void require_submissions_inside(const ContestState& state, const Settings& settings) {
    for (const Submission& submission : state.submissions.all()) {
        if (submission.is_official() && !TeamClock(state, settings, submission.team_id).covers(submission)) {
            throw RequestError(ErrorKind::conflict,
                               fmt::format("submission {} was made at {}, which would be outside the contest",
                                           submission.id, time_text(submission.time)),
                               "Keep every submission inside. After a rehearsal, use a new data directory.");
        }
    }
}

void require_sound(const Schedule& schedule) {
    if (schedule.duration <= Millis(0)) {
        throw RequestError(ErrorKind::invalid, "the duration is zero", "Write it like 5:00:00.");
    }
    if (schedule.freeze > schedule.duration) {
        throw RequestError(ErrorKind::invalid, "the freeze is longer than the contest",
                           "Give how long before the end the scoreboard freezes, like 1:00:00.");
    }
    if (schedule.start && schedule.countdown_pause) {
        throw RequestError(ErrorKind::invalid, "a paused countdown cannot have a start time",
                           "Give only one of them.");
    }
}

void reschedule(Transaction& transaction, Schedule schedule, Unfreezing unfreezing) {
    transaction.require_admin();
    Settings settings = transaction.settings();
    if (schedule == settings.schedule) {
        return;
    }
    transaction.require_unsettled();
    if (transaction.phases.thawed) {
        throw RequestError(ErrorKind::conflict, "the scoreboard has been thawed",
                           "The schedule cannot change now.");
    }
    const std::optional<Time> frozen = transaction.phases.frozen;
    if (const std::optional<Time> end = end_of(schedule);
        frozen && end && schedule.start <= frozen && schedule.freeze == settings.schedule.freeze) {
        schedule.freeze = std::max(Millis(0), *end - *frozen);
    }
    require_sound(schedule);
    Settings changed = settings;
    changed.schedule = schedule;
    require_submissions_inside(transaction.state, changed);
    if (unfreezing == Unfreezing::refused) {
        require_nothing_revealed(transaction, schedule);
    }
    const bool moves = schedule.start != settings.schedule.start;
    Differences differences = differences_between(settings.schedule, schedule);
    add_difference(differences, "thaw", settings.thaw ? time_text(*settings.thaw) : "", "");
    settings.schedule = schedule;
    settings.thaw.reset();
    transaction.put(settings);
    if (moves) {
        announce_timed_objects(transaction);
    }
    transaction.log("reschedule", joined(differences));
}

Schedule with_duration(const View& view, Millis duration) {
    Schedule schedule = view.state.settings.schedule;
    schedule.duration = duration;
    return schedule;
}

void change_schedule(Transaction& transaction, const ScheduleRequest& request) {
    Schedule schedule = request.duration ? with_duration(transaction, *request.duration)
                                         : transaction.state.settings.schedule;
    if (request.start) {
        schedule.start = request.start->time;
        schedule.countdown_pause = request.start->countdown_pause;
    }
    schedule.freeze = request.freeze.value_or(schedule.freeze);
    if (!request.may_act_at_once) {
        require_no_sudden_phase(transaction, schedule);
    }
    reschedule(transaction, schedule, request.unfreezing);
}

void move_start(Transaction& transaction, const StartRequest& request) {
    const Time soon = transaction.now + std::chrono::seconds(30);
    if (transaction.settings().schedule.start.value_or(soon) < soon || request.time.value_or(soon) < soon) {
        throw RequestError(ErrorKind::forbidden, "the old or the new start is past, or within 30 seconds",
                           "PATCH the contest's /schedule if you mean it.");
    }
    change_schedule(transaction, {.start = request});
}

void start_now(Transaction& transaction) {
    if (transaction.phases.started) {
        throw RequestError(ErrorKind::conflict, "the contest has started already",
                           "To move it, change its schedule.");
    }
    Schedule schedule = transaction.settings().schedule;
    schedule.start = transaction.now;
    schedule.countdown_pause.reset();
    reschedule(transaction, schedule);
}

void freeze_now(Transaction& transaction) {
    const Time start = running_since(transaction);
    if (transaction.phases.frozen) {
        throw RequestError(ErrorKind::conflict, "the scoreboard is frozen already",
                           "It is thawed after the end.");
    }
    const Time freeze = after_submissions(transaction);
    Schedule schedule = transaction.settings().schedule;
    schedule.freeze = start + schedule.duration - freeze;
    reschedule(transaction, schedule);
    transaction.reach(freeze);
}

void end_now(Transaction& transaction) {
    const Time start = running_since(transaction);
    // A contest of no length is unsound, and a freeze of no length is none.
    const Time end =
        std::max(after_submissions(transaction), transaction.phases.frozen.value_or(start) + Millis(1));
    Schedule schedule = with_duration(transaction, end - start);
    schedule.freeze = transaction.phases.frozen ? schedule.freeze : Millis(0);
    reschedule(transaction, schedule);
    transaction.reach(end);
}

void thaw(Transaction& transaction, Time time) {
    transaction.require_admin();
    Settings settings = transaction.settings();
    time = std::max(time, transaction.now);
    if (!freeze_of(settings.schedule) || transaction.phases.thawed) {
        throw RequestError(ErrorKind::forbidden, "the scoreboard has no freeze left to thaw",
                           "Everyone sees all of it.");
    }
    if (time < last_end_of(transaction.state)) {
        throw RequestError(ErrorKind::forbidden, "the scoreboard cannot be thawed before the end",
                           "Wait for the end, or end the contest first.");
    }
    const std::string earlier = settings.thaw ? ", instead of " + time_text(*settings.thaw) : "";
    settings.thaw = time;
    transaction.put(settings);
    transaction.log("thaw", "at " + time_text(time) + earlier);
}

void thaw_now(Transaction& transaction) {
    thaw(transaction, transaction.now);
}

void finalize(Transaction& transaction) {
    transaction.require_admin();
    transaction.require_unsettled();
    const ContestState& state = transaction.state;
    if (!transaction.phases.ended) {
        throw RequestError(ErrorKind::conflict, "the contest has not ended",
                           "Wait for the end, or end it first.");
    }
    if (const Time last = last_end_of(state); last > transaction.now) {
        throw RequestError(ErrorKind::conflict, "a team has extra time until " + time_text(last),
                           "Wait for that, or take the extra time back.");
    }
    const auto open = std::ranges::count_if(state.submissions.all(), [&](const Submission& submission) {
        const Judgement* judgement = state.current_judgement(submission);
        return submission.is_official() &&
               (judgement == nullptr || judgement->verdict == Verdict::judge_error);
    });
    if (open > 0) {
        throw RequestError(
            ErrorKind::conflict,
            "there is no verdict yet for " + counted(static_cast<std::size_t>(open), "submission"),
            "Wait for the queue, and rejudge or override each judge error.");
    }
    if (std::ranges::count(state.rejudges.all(), RejudgeState::open, &Rejudge::state) > 0) {
        throw RequestError(ErrorKind::conflict, "a rejudge is still open", "Apply it or cancel it.");
    }
    if (const std::vector<Number> questions = unanswered_questions(state); !questions.empty()) {
        throw RequestError(
            ErrorKind::conflict,
            fmt::format("there is no answer yet to {}: {}", counted(questions.size(), "clarification"),
                        excerpt(fmt::to_string(fmt::join(questions, ", ")), Bytes{80})),
            "Reply to each; a short reply will do.");
    }
    Settings settings = transaction.settings();
    settings.finalized = transaction.now;
    transaction.put(settings);
    transaction.log("finalize", "");
}

void pause_judging(Transaction& transaction, bool paused) {
    transaction.require_jury();
    transaction.require_unsettled();
    if (Settings settings = transaction.settings(); settings.paused != paused) {
        settings.paused = paused;
        transaction.put(settings);
        transaction.log(paused ? "pause" : "resume", "");
    }
}

}  // namespace judge::contest
