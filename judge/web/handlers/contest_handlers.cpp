#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/contest/accounts/people.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/contest/rules/schedule.hpp"
#include "judge/web/api/api_objects.hpp"
#include "judge/web/api/api_reading.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/operations/intake.hpp"
#include "judge/web/operations/operations.hpp"

namespace judge::web {
namespace {

Json state_after(const RequestContext& call, const std::function<void(contest::Transaction&)>& change) {
    call.write(change);
    return call.read([](const contest::View& view) {
        return Json{{"contest", object_of(view, contest::Topic::contest, {})},
                    {"state", state_json(view.phases, view.phases.names())},
                    {"paused", view.state.settings.paused}};
    });
}

void read_start(const RequestContext& call, contest::Schedule& schedule) {
    const std::string start = call.text("start_time");
    const std::string pause = call.text("countdown_pause_time");
    schedule.start = start.empty() ? std::nullopt : std::optional(parse_time(start, "start_time"));
    schedule.countdown_pause =
        pause.empty() ? std::nullopt : std::optional(parse_span(pause, "countdown_pause_time"));
}

std::string free_label(const contest::ContestState& state) {
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
        if (std::ranges::count(state.problems.all(), std::string(1, letter),
                               &contest::ContestProblem::label) == 0) {
            return {letter};
        }
    }
    throw RequestError(ErrorKind::invalid, "every letter is in use", "Give the problem a label.");
}

}  // namespace

Json operations::submit(const RequestContext& call) {
    contest::SubmissionRequest entry = entry_of(call);
    call.services.contest.store().require_room(Bytes{entry.zip.size()});
    contest::Number id = 0;
    call.write(
        [&](contest::Transaction& transaction) { id = contest::submit(transaction, std::move(entry)); });
    return single_object(call, contest::Topic::submissions, std::to_string(id));
}

Json operations::try_on_samples(const RequestContext& call) {
    contest::SubmissionRequest entry = entry_of(call);
    const std::string problem_id = entry.problem_id;
    const contest::Number id = call.services.dispatcher.try_on_samples(call.viewer, std::move(entry));
    return {{"id", std::to_string(id)}, {"problem_id", problem_id}, {"report", nullptr}};
}

Json operations::clarify(const RequestContext& call) {
    for (const char* field : {"id", "time", "contest_time"}) {
        if (!call.text(field).empty()) {
            throw RequestError(ErrorKind::invalid,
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
    call.write([&](contest::Transaction& transaction) { id = contest::clarify(transaction, message); });
    return single_object(call, contest::Topic::clarifications, std::to_string(id));
}

Json operations::reschedule(const RequestContext& call) {
    call.allow_only(
        {"start_time", "countdown_pause_time", "duration", "scoreboard_freeze_duration", "unfreeze"});
    return state_after(call, [&](contest::Transaction& transaction) {
        const contest::Schedule& old = transaction.state.settings.schedule;
        contest::Schedule schedule =
            call.has("duration")
                ? contest::with_duration(transaction, parse_span(call.text("duration"), "the duration"))
                : old;
        if (call.has("start_time") || call.has("countdown_pause_time")) {
            read_start(call, schedule);
        }

        if (const std::string text = call.text("scoreboard_freeze_duration");
            call.has("scoreboard_freeze_duration")) {
            schedule.freeze = text.empty() ? Millis(0) : parse_span(text, "the freeze");
        }
        contest::reschedule(
            transaction, schedule,
            call.flag("unfreeze") ? contest::Unfreezing::meant : contest::Unfreezing::refused);
    });
}

Json operations::start_now(const RequestContext& call) {
    return state_after(call, contest::start_now);
}

Json operations::freeze_now(const RequestContext& call) {
    return state_after(call, contest::freeze_now);
}

Json operations::end_now(const RequestContext& call) {
    return state_after(call, contest::end_now);
}

Json operations::thaw(const RequestContext& call) {
    return state_after(
        call, [](contest::Transaction& transaction) { contest::thaw(transaction, transaction.now); });
}

Json operations::finalize(const RequestContext& call) {
    return state_after(call, contest::finalize);
}

Json operations::pause_judging(const RequestContext& call) {
    call.required("paused");
    return state_after(call, [&](contest::Transaction& transaction) {
        contest::pause_judging(transaction, call.flag("paused"));
    });
}

Json operations::start_preflight(const RequestContext& call) {
    return state_after(call, contest::start_preflight);
}

Json operations::put_package(const RequestContext& call) {
    const std::string id = call.request.method == "PUT" ? call.path("id") : call.required("id");
    contest::require_identifier(id, "a problem's id");
    const contest::PackageFacts facts = call.services.packages.add_archive(id, call.upload());
    call.write([&](contest::Transaction& transaction) {
        const contest::ContestState& state = transaction.state;
        const contest::ContestProblem* old = state.problems.find(id);
        const auto others = state.problems_in_order();
        contest::ContestProblem problem =
            old != nullptr ? *old
                           : contest::ContestProblem{
                                 .id = id, .ordinal = others.empty() ? 0 : others.back()->ordinal + 1};
        problem.package = facts;
        problem.label = call.text("label").empty() ? problem.label
                                                   : contest::checked_name(call.text("label"), "the label");
        problem.label = problem.label.empty() ? free_label(state) : problem.label;
        if (std::ranges::any_of(
                others, [&](const auto* other) { return other != old && other->label == problem.label; })) {
            throw RequestError(ErrorKind::conflict, "another problem has the label " + problem.label,
                               "Choose another.");
        }
        contest::put_problem(transaction, problem);
        contest::queue_early_check(transaction, problem);
    });
    return single_object(call, contest::Topic::problems, id);
}

Response patch_contest(const RequestContext& call) {
    if (call.required("id") != call.path("contest")) {
        throw RequestError(ErrorKind::conflict, "the id is not this contest's",
                           "Send the one in the address.");
    }
    if (call.has("start_time") == call.has("scoreboard_thaw_time") || call.has("duration")) {
        throw RequestError(
            ErrorKind::invalid, "this changes either start_time or scoreboard_thaw_time",
            "Send one of them. For the duration and the freeze, PATCH the contest's /schedule.");
    }
    bool is_as_asked = false;
    call.write([&](contest::Transaction& transaction) {
        if (!call.has("start_time")) {
            const Time time = parse_time(call.text("scoreboard_thaw_time"), "scoreboard_thaw_time");
            contest::thaw(transaction, time);
            is_as_asked = time > transaction.now;
            return;
        }
        contest::Schedule schedule = transaction.settings().schedule;
        const Time soon = transaction.now + std::chrono::seconds(30);
        const Time old_start = schedule.start.value_or(soon);
        read_start(call, schedule);
        if (old_start < soon || schedule.start.value_or(soon) < soon) {
            throw RequestError(ErrorKind::forbidden, "the old or the new start is past, or within 30 seconds",
                               "PATCH the contest's /schedule if you mean it.");
        }
        contest::reschedule(transaction, schedule);
    });
    return is_as_asked ? Response{.status = 204}
                       : json_reply(single_object(call, contest::Topic::contest, {}));
}

}  // namespace judge::web
