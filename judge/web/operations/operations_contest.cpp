#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/contest/rules/judging.hpp"
#include "judge/contest/accounts/people.hpp"
#include "judge/contest/rules/schedule.hpp"
#include "judge/web/api/api_objects.hpp"
#include "judge/web/api/api_reading.hpp"
#include "judge/web/operations/intake.hpp"
#include "judge/web/operations/operations.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

Json state_after(const Call& call, const std::function<void(contest::Edit&)>& change) {
    call.write(change);
    return call.read([](const contest::View& view) {
        return Json{{"contest", object_of(view, contest::Topic::contest, {})},
                    {"state", state_json(view.phases, view.phases.names())},
                    {"paused", view.ledger.settings.paused}};
    });
}

void read_start(const Call& call, contest::Schedule& schedule) {
    const std::string start = call.text("start_time");
    const std::string pause = call.text("countdown_pause_time");
    schedule.start = start.empty() ? std::nullopt : std::optional(contest::parse_time(start, "start_time"));
    schedule.countdown_pause =
        pause.empty() ? std::nullopt : std::optional(contest::parse_span(pause, "countdown_pause_time"));
}

std::string free_label(const contest::Ledger& ledger) {
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
        if (std::ranges::count(ledger.problems.all(), std::string(1, letter),
                               &contest::ContestProblem::label) == 0) {
            return {letter};
        }
    }
    throw Refusal(Ground::invalid, "every letter is in use", "Give the problem a label.");
}

}  // namespace

Json operations::submit(const Call& call) {
    contest::Entry entry = entry_of(call);
    call.site.contest.store().require_room(Bytes{entry.zip.size()});
    contest::Number id = 0;
    call.write([&](contest::Edit& edit) { id = contest::submit(edit, std::move(entry)); });
    return single_object(call, contest::Topic::submissions, std::to_string(id));
}

Json operations::try_on_samples(const Call& call) {
    contest::Entry entry = entry_of(call);
    const std::string problem_id = entry.problem_id;
    const contest::Number id = call.site.dispatcher.try_on_samples(call.viewer, std::move(entry));
    return {{"id", std::to_string(id)}, {"problem_id", problem_id}, {"report", nullptr}};
}

Json operations::clarify(const Call& call) {
    for (const char* field : {"id", "time", "contest_time"}) {
        if (!call.text(field).empty()) {
            throw Refusal(Ground::invalid,
                          std::string("a clarification's ") + field + " is set by the server",
                          "Leave it out.");
        }
    }
    const std::string reply_to = call.text("reply_to_id");
    const contest::Clarification message{
        .from_team_id = call.text("from_team_id"),
        .to_team_ids = call.list(call.has("to_team_ids") ? "to_team_ids" : "to_team_id"),
        .to_group_ids = call.list("to_group_ids"),
        .reply_to = reply_to.empty() || contest::number_in(reply_to) != 0 ? contest::number_in(reply_to) : -1,
        .problem_id = call.text("problem_id"),
        .text = call.text("text")};
    contest::Number id = 0;
    call.write([&](contest::Edit& edit) { id = contest::clarify(edit, message); });
    return single_object(call, contest::Topic::clarifications, std::to_string(id));
}

Json operations::reschedule(const Call& call) {
    call.allow_only(
        {"start_time", "countdown_pause_time", "duration", "scoreboard_freeze_duration", "unfreeze"});
    return state_after(call, [&](contest::Edit& edit) {
        const contest::Schedule& old = edit.ledger.settings.schedule;
        contest::Schedule schedule =
            call.has("duration")
                ? contest::with_duration(edit, contest::parse_span(call.text("duration"), "the duration"))
                : old;
        if (call.has("start_time") || call.has("countdown_pause_time")) {
            read_start(call, schedule);
        }

        if (const std::string text = call.text("scoreboard_freeze_duration");
            call.has("scoreboard_freeze_duration")) {
            schedule.freeze = text.empty() ? contest::Millis(0) : contest::parse_span(text, "the freeze");
        }
        contest::reschedule(
            edit, schedule,
            call.flag("unfreeze") ? contest::Unfreezing::meant : contest::Unfreezing::refused);
    });
}

Json operations::start_now(const Call& call) {
    return state_after(call, contest::start_now);
}

Json operations::freeze_now(const Call& call) {
    return state_after(call, contest::freeze_now);
}

Json operations::end_now(const Call& call) {
    return state_after(call, contest::end_now);
}

Json operations::thaw(const Call& call) {
    return state_after(call, [](contest::Edit& edit) { contest::thaw(edit, edit.now); });
}

Json operations::finalize(const Call& call) {
    return state_after(call, contest::finalize);
}

Json operations::pause_judging(const Call& call) {
    call.required("paused");
    return state_after(call, [&](contest::Edit& edit) { contest::pause_judging(edit, call.flag("paused")); });
}

Json operations::start_preflight(const Call& call) {
    return state_after(call, contest::start_preflight);
}

Json operations::put_package(const Call& call) {
    const std::string id = call.request.method == "PUT" ? call.path("id") : call.required("id");
    contest::require_identifier(id, "a problem's id");
    const contest::PackageFacts facts = call.site.packages.add_archive(id, call.upload());
    call.write([&](contest::Edit& edit) {
        const contest::Ledger& ledger = edit.ledger;
        const contest::ContestProblem* old = ledger.problems.find(id);
        const auto others = ledger.problems_in_order();
        contest::ContestProblem problem =
            old != nullptr ? *old
                           : contest::ContestProblem{
                                 .id = id, .ordinal = others.empty() ? 0 : others.back()->ordinal + 1};
        problem.package = facts;
        problem.label = call.text("label").empty() ? problem.label
                                                   : contest::checked_name(call.text("label"), "the label");
        problem.label = problem.label.empty() ? free_label(ledger) : problem.label;
        if (std::ranges::any_of(
                others, [&](const auto* other) { return other != old && other->label == problem.label; })) {
            throw Refusal(Ground::conflict, "another problem has the label " + problem.label,
                          "Choose another.");
        }
        contest::put_problem(edit, problem);
        contest::queue_early_check(edit, problem);
    });
    return single_object(call, contest::Topic::problems, id);
}

Response patch_contest(const Call& call) {
    if (call.required("id") != call.path("contest")) {
        throw Refusal(Ground::conflict, "the id is not this contest's", "Send the one in the address.");
    }
    if (call.has("start_time") == call.has("scoreboard_thaw_time") || call.has("duration")) {
        throw Refusal(Ground::invalid, "this changes either start_time or scoreboard_thaw_time",
                      "Send one of them. For the duration and the freeze, PATCH the contest's /schedule.");
    }
    bool is_as_asked = false;
    call.write([&](contest::Edit& edit) {
        if (!call.has("start_time")) {
            const contest::Time time =
                contest::parse_time(call.text("scoreboard_thaw_time"), "scoreboard_thaw_time");
            contest::thaw(edit, time);
            is_as_asked = time > edit.now;
            return;
        }
        contest::Schedule schedule = edit.settings().schedule;
        const contest::Time soon = edit.now + std::chrono::seconds(30);
        const contest::Time old_start = schedule.start.value_or(soon);
        read_start(call, schedule);
        if (old_start < soon || schedule.start.value_or(soon) < soon) {
            throw Refusal(Ground::forbidden, "the old or the new start is past, or within 30 seconds",
                          "PATCH the contest's /schedule if you mean it.");
        }
        contest::reschedule(edit, schedule);
    });
    return is_as_asked ? Response{.status = 204}
                       : json_reply(single_object(call, contest::Topic::contest, {}));
}

}  // namespace judge::web
