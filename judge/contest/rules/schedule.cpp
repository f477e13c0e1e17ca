#include "judge/contest/rules/schedule.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/contest/rules/submitting.hpp"

namespace judge::contest {
namespace {

void require_submissions_inside(const Ledger& ledger, const Schedule& schedule) {
    for (const Submission& submission : ledger.submissions.all()) {
        if (!schedule.start || submission.time < *schedule.start ||
            submission.time >= *schedule.start + schedule.duration) {
            throw Refusal(Ground::conflict,
                          fmt::format("submission {} was made at {}, which would be outside the contest",
                                      submission.id, time_text(submission.time)),
                          "Keep every submission inside. After a rehearsal, use a new data directory.");
        }
    }
}

void require_nothing_revealed(const Edit& edit, const Schedule& schedule) {
    const Time freeze = freeze_of(schedule).value_or(Time::max());
    if (std::ranges::any_of(edit.ledger.submissions.all(),
                            [&](const Submission& it) { return edit.is_frozen(it) && it.time < freeze; })) {
        throw Refusal(Ground::conflict, "this would show the public verdicts that are frozen",
                      "Leave the freeze as it is. If you mean it, choose \"unfreeze\" with the schedule on "
                      "the server.");
    }
}

// They all state their time since the start.
void announce_timed_objects(Edit& edit) {
    for (const Submission& submission : edit.ledger.submissions.all()) {
        edit.announce(Topic::submissions, std::to_string(submission.id));
    }
    edit.announce_rulings();
    for (const Clarification& clarification : edit.ledger.clarifications.all()) {
        edit.put(clarification);
    }
}

// The next moment that no submission has yet.
Time after_submissions(const Edit& edit) {
    Time time = edit.now;
    for (const Submission& submission : edit.ledger.submissions.all()) {
        time = std::max(time, submission.time + Millis(1));
    }
    return time;
}

Time running_since(const Edit& edit) {
    if (!edit.phases.started || edit.phases.ended) {
        throw Refusal(Ground::conflict, "the contest is not running", "See its schedule.");
    }
    return *edit.phases.started;
}

}  // namespace

void require_sound(const Schedule& schedule) {
    if (schedule.duration <= Millis(0)) {
        throw Refusal(Ground::invalid, "the duration is zero", "Write it like 5:00:00.");
    }
    if (schedule.freeze > schedule.duration) {
        throw Refusal(Ground::invalid, "the freeze is longer than the contest",
                      "Give how long before the end the scoreboard freezes, like 1:00:00.");
    }
    if (schedule.start && schedule.countdown_pause) {
        throw Refusal(Ground::invalid, "a paused countdown cannot have a start time",
                      "Give only one of them.");
    }
}

void reschedule(Edit& edit, Schedule schedule, Unfreezing unfreezing) {
    edit.require_admin();
    Settings settings = edit.settings();
    if (schedule == settings.schedule) {
        return;
    }
    edit.require_unsettled();
    if (edit.phases.thawed) {
        throw Refusal(Ground::conflict, "the scoreboard has been thawed", "The schedule cannot change now.");
    }
    const std::optional<Time> frozen = edit.phases.frozen;
    if (const std::optional<Time> end = end_of(schedule);
        frozen && end && schedule.start <= frozen && schedule.freeze == settings.schedule.freeze) {
        schedule.freeze = std::max(Millis(0), *end - *frozen);
    }
    require_sound(schedule);
    require_submissions_inside(edit.ledger, schedule);
    if (unfreezing == Unfreezing::refused) {
        require_nothing_revealed(edit, schedule);
    }
    const bool moves = schedule.start != settings.schedule.start;
    settings.schedule = schedule;
    settings.thaw.reset();
    edit.put(settings);
    if (moves) {
        announce_timed_objects(edit);
    }
    edit.log("reschedule", fmt::format("start {}, duration {}, freeze {}",
                                       schedule.start ? time_text(*schedule.start) : "not set",
                                       span_text(schedule.duration), span_text(schedule.freeze)));
}

Schedule with_duration(const View& view, Millis duration) {
    Schedule schedule = view.ledger.settings.schedule;

    schedule.duration = duration;
    return schedule;
}

void start_now(Edit& edit) {
    if (edit.phases.started) {
        throw Refusal(Ground::conflict, "the contest has started already",
                      "To move it, change its schedule.");
    }
    Schedule schedule = edit.settings().schedule;
    schedule.start = edit.now;
    schedule.countdown_pause.reset();
    reschedule(edit, schedule);
}

void freeze_now(Edit& edit) {
    const Time start = running_since(edit);
    if (edit.phases.frozen) {
        throw Refusal(Ground::conflict, "the scoreboard is frozen already", "It is thawed after the end.");
    }
    Schedule schedule = edit.settings().schedule;
    schedule.freeze = start + schedule.duration - after_submissions(edit);
    reschedule(edit, schedule);
}

void end_now(Edit& edit) {
    Schedule schedule =
        with_duration(edit, std::max(Millis(1), after_submissions(edit) - running_since(edit)));
    schedule.freeze = edit.phases.frozen ? schedule.freeze : Millis(0);
    reschedule(edit, schedule);
}

void thaw(Edit& edit, Time time) {
    edit.require_admin();
    Settings settings = edit.settings();
    time = std::max(time, edit.now);
    if (!freeze_of(settings.schedule) || edit.phases.thawed) {
        throw Refusal(Ground::forbidden, "the scoreboard has no freeze left to thaw",
                      "Everyone sees all of it.");
    }
    if (time < end_of(settings.schedule)) {
        throw Refusal(Ground::forbidden, "the scoreboard cannot be thawed before the end",
                      "Wait for the end, or end the contest first.");
    }
    settings.thaw = time;
    edit.put(settings);
    edit.log("thaw", "at " + time_text(time));
}

void finalize(Edit& edit) {
    edit.require_admin();
    edit.require_unsettled();
    const Ledger& ledger = edit.ledger;
    if (!edit.phases.ended) {
        throw Refusal(Ground::conflict, "the contest has not ended", "Wait for the end, or end it first.");
    }
    const auto open = std::ranges::count_if(ledger.submissions.all(), [&](const Submission& submission) {
        const Ruling* ruling = ledger.current_ruling(submission);
        return ruling == nullptr || ruling->verdict == Verdict::judge_error;
    });
    if (open > 0) {
        throw Refusal(Ground::conflict,
                      "there is no verdict yet for " + counted(static_cast<std::size_t>(open), "submission"),
                      "Wait for the queue, and rejudge or override each judge error.");
    }
    if (std::ranges::count(ledger.rejudges.all(), RejudgeState::open, &Rejudge::state) > 0) {
        throw Refusal(Ground::conflict, "a rejudge is still open", "Apply it or cancel it.");
    }
    if (const std::vector<Number> questions = unanswered_questions(ledger); !questions.empty()) {
        throw Refusal(
            Ground::conflict,
            fmt::format("there is no answer yet to {}: {}", counted(questions.size(), "clarification"),
                        excerpt(fmt::to_string(fmt::join(questions, ", ")), Bytes{80})),
            "Reply to each; a short reply will do.");
    }
    Settings settings = edit.settings();
    settings.finalized = edit.now;
    edit.put(settings);
    edit.log("finalize", "");
}

void pause_judging(Edit& edit, bool paused) {
    edit.require_jury();
    edit.require_unsettled();
    if (Settings settings = edit.settings(); settings.paused != paused) {
        settings.paused = paused;
        edit.put(settings);
        edit.log(paused ? "pause" : "resume", "");
    }
}

}  // namespace judge::contest
