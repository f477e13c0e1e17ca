#include <nlohmann/json.hpp>

#include "judge/contest/import/roster.hpp"
#include "judge/web/api/api_objects.hpp"
#include "judge/web/api/api_reading.hpp"
#include "judge/web/api/server_replies.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/handlers/homework/homework_handlers.hpp"
#include "judge/web/handlers/organiser/venue_handlers.hpp"
#include "judge/web/handlers/reports.hpp"
#include "judge/web/handlers/status.hpp"
#include "judge/web/handlers/submission_form.hpp"
#include "judge/web/handlers/test_files.hpp"
#include "judge/web/http/replies.hpp"
#include "judge/web/pages/pages.hpp"
#include "judge/web/router.hpp"

namespace judge::web {
namespace {

std::function<Response(RequestContext&)> as_json(JsonHandler handler) {
    return [handler](const RequestContext& call) { return json_reply(handler(call)); };
}

std::function<Response(RequestContext&)> as_created(JsonHandler handler) {
    return [handler](const RequestContext& call) {
        const Json made = handler(call);
        return json_reply(made, 201).set("Location", call.request.path + "/" + made["id"].get<std::string>());
    };
}

std::function<Response(RequestContext&)> as_no_content(JsonHandler handler) {
    return [handler](const RequestContext& call) {
        handler(call);
        return Response{.status = 204};
    };
}

std::function<Response(RequestContext&)> test_file(TestFile kind) {
    return [kind](const RequestContext& call) { return test_file_reply(call, kind); };
}

Json the_contest(const RequestContext& call) {
    return single_object(call, contest::Topic::contest, {});
}

Json all_contests(const RequestContext& call) {
    const bool is_visible = call.read([](const contest::View& view) { return view.sees_contest(); });
    return is_visible ? Json::array({the_contest(call)}) : Json::array();
}

Json own_access(const RequestContext& call) {
    return call.read([](const contest::View& view) { return access_json(view.viewer, view.state.settings); });
}

Json own_account(const RequestContext& call) {
    if (call.viewer.role == contest::Role::visitor) {
        throw RequestError(ErrorKind::missing, "a visitor has no account", "Send a username and a password.");
    }
    if (call.viewer.user_id.empty()) {
        return single_object(call, contest::Topic::accounts, call.viewer.account_id);
    }
    return call.read(account_json_of_viewer);
}

Json own_sample_run(const RequestContext& call) {
    Json sample_run = sample_run_report(call);
    if (sample_run.is_null() || sample_run["id"] != call.path("id")) {
        contest::refuse_missing("latest trial", call.path("id"));
    }
    return sample_run;
}

Json present_state(const RequestContext& call) {
    return call.read([](const contest::View& view) { return state_json(view.phases, view.phases.names()); });
}

Response scoreboard_reply(const RequestContext& call) {
    const std::string group = call.text("group_id");
    const std::shared_ptr<const Board> board = call.services.shown_board(call.viewer, group);
    return call.services
        .made_from(*board, "api/" + group, Cache::Age::lax,
                   [&] { return Prepared(scoreboard_text(*board), json_type); })
        ->reply_to(call.request);
}

Response source_reply(const RequestContext& call) {
    return as_download(reply(submission_files(call), "application/zip"),
                       "submission-" + call.path("id") + ".zip");
}

Response package_reply(const RequestContext& call) {
    const std::string hash =
        call.read([&](const contest::View& view) { return view.problem(call.path("id")).package.hash; });
    return file_reply(call.server.packages.archive_of(hash), call.path("id") + ".zip");
}

Response version_reply(const RequestContext& call) {
    const std::string hash = call.read([&](const contest::View& view) {
        return view.state.package_versions.at(call.path("id") + "/" + call.path("hash")).problem.package.hash;
    });
    return file_reply(call.server.packages.archive_of(hash), call.path("id") + ".zip");
}

Response contest_health(const RequestContext& call) {
    return health_reply(call, call.services.contest.store().trouble());
}

}  // namespace

std::vector<Route> api_routes() {
    using enum Access;
    const std::string at = "/api/contests/:contest";
    std::vector<Route> routes{
        {"GET", "/health", always, contest_health},
        {"GET", "/metrics", jury, metrics},
        {"GET", "/worker/files/:hash", worker, worker_file},
        {"PUT", "/worker/files/:hash", worker, take_worker_file, contest::largest_test_file, RouteBody::raw},
        {"GET", "/api", always, api_information},
        {"GET", "/api/contests", always, as_json(all_contests)},
        {"GET", at, anyone, as_json(the_contest)},
        {"PATCH", at, admin, patch_contest},
        {"GET", at + "/access", anyone, as_json(own_access)},
        {"GET", at + "/account", anyone, as_json(own_account)},
        {"GET", at + "/state", anyone, as_json(present_state)},
        {"GET", at + "/scoreboard", anyone, scoreboard_reply},
        {"GET", at + "/event-feed", anyone, event_feed},
        {"POST", at + "/submissions", team_or_admin, as_created(handlers::submit), largest_submission},
        {"GET", at + "/submissions/:id/files", team_or_jury, source_reply},
        {"POST", at + "/clarifications", team_or_jury, as_created(handlers::clarify)},
        {"GET", at + "/problems/:id/files/:name", anyone, statement_file},

        {"GET", at + "/submissions/:id/report", team_or_jury, as_json(submission_report)},
        {"POST", at + "/trials", team, as_created(handlers::start_trial), largest_submission},
        {"GET", at + "/trials/:id", team, as_json(own_sample_run)},

        {"GET", at + "/participation", team, as_json(handlers::show_participation)},
        {"POST", at + "/participation", team, as_json(handlers::start_participation)},
        {"GET", at + "/marks", team_or_jury, as_json(handlers::list_marks)},
        {"GET", at + "/marks.csv", jury, marks_csv},
        {"POST", at + "/problems/:id/class-report", jury, as_json(handlers::request_class_report)},
        {"GET", at + "/problems/:id/class-report", jury, class_report_file},
        {"PATCH", at + "/settings", admin, as_json(handlers::edit_settings)},
        {"PUT", at + "/problems/:id/terms", admin, as_json(handlers::set_terms)},
        {"PUT", at + "/teams/:id/extra-time", admin, as_json(handlers::give_extra_time)},

        {"GET", at + "/balloons", runner_or_jury, as_json(handlers::list_balloons)},
        {"POST", at + "/balloons/:id/done", runner_or_jury, balloon_done},
        {"PATCH", at + "/balloons/:id", runner_or_jury, as_json(handlers::set_balloon_state)},
        {"POST", "/api/printing/team", team, as_json(handlers::print_for_team), largest_print_request},
        {"POST", at + "/printing/team", team, as_json(handlers::print_for_team), largest_print_request},
        {"GET", at + "/printouts", team_printer_or_jury, as_json(handlers::list_printouts)},
        {"GET", at + "/printouts/:id/text", team_printer_or_jury, printout_text},
        {"PATCH", at + "/printouts/:id", team_printer_or_jury, as_json(handlers::set_printout_state)},

        {"GET", at + "/status", jury, as_json(status_json)},
        {"GET", at + "/audit-log", jury, as_json(handlers::audit_log)},
        {"GET", at + "/results.csv", jury, results_csv},
        {"GET", at + "/results.html", jury, results_html},
        {"GET", at + "/problems/:id/package", jury, package_reply},
        {"GET", at + "/problems/:id/versions", jury, as_json(handlers::list_versions)},
        {"GET", at + "/problems/:id/versions/:hash", jury, version_reply},
        {"GET", at + "/submissions/:id/tests/:ordinal/input", jury, test_file(TestFile::input)},
        {"GET", at + "/submissions/:id/tests/:ordinal/answer", jury, test_file(TestFile::answer)},
        {"GET", at + "/submissions/:id/tests/:ordinal/output", jury, test_file(TestFile::output)},
        {"POST", at + "/problems/:id/similarity", jury, as_json(handlers::start_comparison)},
        {"GET", at + "/problems/:id/similarity", jury, as_json(handlers::show_comparison)},
        {"POST", at + "/preflight", jury, as_json(handlers::start_preflight)},
        {"PUT", at + "/judging", jury, as_json(handlers::pause_judging)},
        {"POST", at + "/submissions/:id/override", jury, as_json(handlers::override_verdict)},
        {"POST", at + "/submissions/:id/review", jury, as_json(handlers::mark_reviewed)},
        {"GET", at + "/rejudges", jury, as_json(handlers::list_rejudges)},
        {"POST", at + "/rejudges", jury, as_created(handlers::start_rejudge)},
        {"GET", at + "/rejudges/:id", jury, as_json(handlers::show_rejudge)},
        {"POST", at + "/rejudges/:id/apply", jury, as_json(handlers::apply_rejudge)},
        {"POST", at + "/rejudges/:id/cancel", jury, as_json(handlers::cancel_rejudge)},

        {"POST", at + "/problems/:id/versions", admin, as_json(handlers::propose_package), largest_package,
         RouteBody::raw},
        {"POST", at + "/problems/:id/versions/:hash/use", admin, as_json(handlers::use_version)},
        {"DELETE", at + "/problems/:id/versions/:hash", admin, as_no_content(handlers::discard_candidate)},
        {"PATCH", at + "/problems/:id", admin, as_json(handlers::relabel_problem)},
        {"DELETE", at + "/problems/:id", admin, as_no_content(handlers::remove_problem)},
        {"PUT", at + "/problems/:id/package", admin, as_json(handlers::put_package), largest_package,
         RouteBody::raw},
        {"PATCH", at + "/schedule", admin, as_json(handlers::reschedule)},
        {"POST", at + "/start", admin, as_json(handlers::start_now)},
        {"POST", at + "/freeze", admin, as_json(handlers::freeze_now)},
        {"POST", at + "/end", admin, as_json(handlers::end_now)},
        {"POST", at + "/thaw", admin, as_json(handlers::thaw)},
        {"POST", at + "/finalize", admin, as_json(handlers::finalize)},
        {"POST", at + "/roster/preview", admin, as_json(handlers::preview_roster), contest::largest_roster,
         RouteBody::raw},
        {"POST", at + "/roster", admin, as_json(handlers::import_roster), contest::largest_roster,
         RouteBody::raw},
        {"POST", at + "/accounts", admin, as_json(handlers::add_account)},
        {"POST", at + "/accounts/:id/password", admin, as_json(handlers::reset_password)},
        {"POST", at + "/team-passwords", admin, as_json(handlers::reset_team_passwords)},
        {"DELETE", at + "/accounts/:id", admin, as_no_content(handlers::remove_account)},
        {"POST", at + "/teams", admin, as_created(handlers::add_team)},
        {"PATCH", at + "/teams/:id", admin, as_json(handlers::edit_team)},
        {"DELETE", at + "/teams/:id", admin, as_no_content(handlers::remove_team)},
        {"PUT", at + "/teams/:id/disqualification", admin, as_json(handlers::disqualify)},
    };
    for (const Endpoint& endpoint : endpoints()) {
        if (const contest::Topic topic = endpoint.topic;
            topic != contest::Topic::contest && topic != contest::Topic::state) {
            routes.emplace_back("GET", at + "/" + endpoint.name, anyone,
                                [topic](RequestContext& call) { return collection_reply(call, topic); });
            routes.emplace_back("GET", at + "/" + endpoint.name + "/:id", anyone,
                                [topic](RequestContext& call) {
                                    return json_reply(single_object(call, topic, call.path("id")));
                                });
        }
    }
    return routes;
}

}  // namespace judge::web
