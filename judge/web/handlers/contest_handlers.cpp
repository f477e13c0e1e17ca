#include <nlohmann/json.hpp>

#include "judge/contest/rules/judging.hpp"
#include "judge/contest/rules/schedule.hpp"
#include "judge/contest/time_parsing.hpp"
#include "judge/web/api/api_objects.hpp"
#include "judge/web/api/api_reading.hpp"
#include "judge/web/handlers/form_facts.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/http/replies.hpp"

namespace judge::web {
namespace {

Json state_after(const RequestContext& call, const std::function<void(contest::Transaction&)>& change) {
    call.write([&](contest::Transaction& transaction) {
        require_fresh(call, schedule_facts(transaction));
        change(transaction);
    });
    return call.read([](const contest::View& view) {
        return Json{{"contest", object_of(view, contest::Topic::contest, {})},
                    {"state", state_json(view.phases, view.phases.names())},
                    {"paused", view.state.settings.paused}};
    });
}

contest::StartRequest start_request(const RequestContext& call) {
    return {.time = call.time("start_time"), .countdown_pause = call.span("countdown_pause_time")};
}

contest::ScheduleRequest schedule_request(const RequestContext& call) {
    call.allow_only({"start_time", "countdown_pause_time", "duration", "scoreboard_freeze_duration",
                     "unfreeze", "at_once"});
    contest::ScheduleRequest request;
    if (call.has("duration")) {
        request.duration = contest::parse_span(call.text("duration"), "the duration");
    }
    if (call.has("start_time") || call.has("countdown_pause_time")) {
        request.start = start_request(call);
    }
    if (call.has("scoreboard_freeze_duration")) {
        const std::string text = call.text("scoreboard_freeze_duration");
        request.freeze = text.empty() ? Millis(0) : contest::parse_span(text, "the freeze");
    }
    request.unfreezing = call.flag("unfreeze") ? contest::Unfreezing::meant : contest::Unfreezing::refused;
    return request;
}

}  // namespace

Json handlers::reschedule(const RequestContext& call) {
    const contest::ScheduleRequest request = schedule_request(call);
    return state_after(
        call, [&](contest::Transaction& transaction) { contest::change_schedule(transaction, request); });
}

Json handlers::reschedule_with_care(const RequestContext& call) {
    contest::ScheduleRequest request = schedule_request(call);
    request.may_act_at_once = call.flag("at_once");
    return state_after(
        call, [&](contest::Transaction& transaction) { contest::change_schedule(transaction, request); });
}

Json handlers::start_now(const RequestContext& call) {
    return state_after(call, contest::start_now);
}

Json handlers::freeze_now(const RequestContext& call) {
    return state_after(call, contest::freeze_now);
}

Json handlers::end_now(const RequestContext& call) {
    return state_after(call, contest::end_now);
}

Json handlers::thaw(const RequestContext& call) {
    return state_after(call, contest::thaw_now);
}

Json handlers::finalize(const RequestContext& call) {
    return state_after(call, contest::finalize);
}

Json handlers::pause_judging(const RequestContext& call) {
    call.required("paused");
    return state_after(call, [&](contest::Transaction& transaction) {
        contest::pause_judging(transaction, call.flag("paused"));
    });
}

Json handlers::start_preflight(const RequestContext& call) {
    return state_after(call, contest::start_preflight);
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
    if (call.has("start_time")) {
        const contest::StartRequest request = start_request(call);
        call.write([&](contest::Transaction& transaction) { contest::move_start(transaction, request); });
    } else {
        const Time time = contest::parse_time(call.text("scoreboard_thaw_time"), "scoreboard_thaw_time");
        call.write([&](contest::Transaction& transaction) {
            contest::thaw(transaction, time);
            is_as_asked = time > transaction.now;
        });
    }
    return is_as_asked ? Response{.status = 204}
                       : json_reply(single_object(call, contest::Topic::contest, {}));
}

}  // namespace judge::web
