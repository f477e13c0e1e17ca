#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "judge/contest/import/roster.hpp"
#include "judge/web/api/live.hpp"
#include "judge/web/handlers/handlers.hpp"
#include "judge/web/handlers/homework/homework_handlers.hpp"
#include "judge/web/handlers/organiser/venue_handlers.hpp"
#include "judge/web/handlers/submission_form.hpp"
#include "judge/web/pages/assets.hpp"
#include "judge/web/pages/jury/similarity_pages.hpp"
#include "judge/web/pages/page.hpp"
#include "judge/web/pages/pages.hpp"
#include "judge/web/router.hpp"

namespace judge::web {
namespace {

// "{name}" in the address stands for that field of the result.
std::function<Response(RequestContext&)> then_go(JsonHandler handler, const std::string& address) {
    return [=](const RequestContext& call) {
        const Json result = handler(call);
        std::string filled = address;
        for (const std::string name : {"id", "problem_id", "submission_id", "team_id"}) {
            filled = result.contains(name) && result[name].is_string()
                         ? replace_all(filled, fmt::format("{{{}}}", name), result[name].get<std::string>())
                         : filled;
        }
        return go_to(call, filled);
    };
}

std::function<Response(RequestContext&)> then_slips(JsonHandler handler) {
    return [=](const RequestContext& call) { return slips_page(call, handler(call)); };
}

}  // namespace

std::vector<Route> page_routes() {
    using enum Access;
    const std::string saved = "/jury/contest?done=saved";
    // With room for base64 and for the form around it.
    const Bytes roster_form{2 * contest::largest_roster.count};
    return {
        {"GET", "/", anyone, first_page},
        {"GET", "/static/*", always, static_file},
        {"GET", "/events", anyone, page_events},
        {"GET", "/login", always, login_page},
        {"POST", "/login", always, log_in},
        {"POST", "/logout", account, log_out},
        {"GET", "/scoreboard", anyone, scoreboard_page},
        {"GET", "/scoreboard/table", anyone, scoreboard_table},
        {"GET", "/scoreboard/projector", anyone, projector_page},
        {"GET", "/problems", anyone, problems_page},
        {"GET", "/booklet.pdf", anyone, booklet_file},
        {"GET", "/problems/:id", anyone, problem_page},
        {"GET", "/problems/:id/files/:name", anyone, statement_file},
        {"GET", "/problems/:id/editorial", team_or_jury, editorial_page},
        {"GET", "/problems/:id/editorial/:name", team_or_jury, editorial_file},

        {"GET", "/team", team, first_page},
        {"GET", "/team/submissions", team, team_submissions_page},
        {"GET", "/team/submission/:id", team_or_jury, submission_page},
        {"GET", "/team/clarifications", team, clarifications_page},
        {"POST", "/team/submit", team, then_go(handlers::submit_once, "/team/submission/{id}"),
         largest_submission},
        {"POST", "/team/try", team, then_go(handlers::try_on_samples, "/problems/{problem_id}#trial"),
         largest_submission},
        {"POST", "/team/run", team, then_go(handlers::try_on_typed_input, "/problems/{problem_id}#trial"),
         largest_submission},
        {"POST", "/team/start", team, then_go(handlers::start_participation, "/problems")},
        {"POST", "/team/clarifications", team, then_go(handlers::clarify, "/team/clarifications?done=asked")},

        {"GET", "/team/print", team, team_print_page},
        {"POST", "/team/print", team, then_go(handlers::print_for_team, "/team/print"),
         largest_print_request},
        {"POST", "/team/printout/:id", team, then_go(handlers::set_printout_state, "/team/print")},
        {"GET", "/staff/balloons", runner_or_jury, balloons_page},
        {"POST", "/staff/balloon/:id", runner_or_jury,
         then_go(handlers::set_balloon_state, "/staff/balloons")},
        {"GET", "/staff/printouts", printer_or_jury, print_queue_page},
        {"GET", "/staff/printout/:id", printer_or_jury, printout_page},
        {"POST", "/staff/printout/:id", printer_or_jury,
         then_go(handlers::set_printout_state, "/staff/printouts")},
        {"GET", "/jury/ceremony", jury, ceremony_page},
        {"GET", "/jury/ceremony/steps", jury, ceremony_steps},

        {"GET", "/jury", jury, overview_page},
        {"GET", "/jury/submissions", jury, jury_submissions_page},
        {"GET", "/jury/submission/:id", jury, submission_page},
        {"GET", "/jury/submission/:id/test", jury, test_page},
        {"GET", "/jury/clarifications", jury, clarifications_page},
        {"GET", "/jury/problems", jury, jury_problems_page},
        {"GET", "/jury/problems/:id/similarity", jury, similarity_page},
        {"GET", "/jury/problems/:id/similarity/:name", jury, similar_pair_page},
        {"POST", "/jury/problems/:id/similarity", jury,
         then_go(handlers::start_comparison, "/jury/problems/{problem_id}/similarity")},
        {"GET", "/jury/similarity.css", jury, similarity_style},
        {"GET", "/jury/teams", jury, teams_page},
        {"GET", "/jury/marks", jury, marks_page},
        {"POST", "/jury/problems/:id/class-report", jury,
         then_go(handlers::request_class_report, "/jury/marks")},
        {"GET", "/jury/rejudges", jury, rejudges_page},
        {"GET", "/jury/rejudge/:id", jury, rejudge_page},
        {"GET", "/jury/workers", jury, workers_page},
        {"GET", "/jury/contest", jury, contest_page},
        {"POST", "/jury/clarifications", jury, then_go(handlers::clarify, "/jury/clarifications?done=sent")},
        {"POST", "/jury/preflight", jury, then_go(handlers::start_preflight, "/jury?done=preflight")},
        {"POST", "/jury/judging", jury, then_go(handlers::pause_judging, saved)},
        {"POST", "/jury/submission/:id/override", jury,
         then_go(handlers::override_verdict, "/jury/submission/{submission_id}?done=saved")},
        {"POST", "/jury/submission/:id/review", jury,
         then_go(handlers::mark_reviewed, "/jury/submission/{id}?done=saved")},
        {"POST", "/jury/rejudges", jury, then_go(handlers::start_rejudge, "/jury/rejudge/{id}")},
        {"POST", "/jury/rejudge/:id/apply", jury,
         then_go(handlers::apply_rejudge, "/jury/rejudge/{id}?done=saved")},
        {"POST", "/jury/rejudge/:id/cancel", jury,
         then_go(handlers::cancel_rejudge, "/jury/rejudge/{id}?done=saved")},

        {"POST", "/jury/problems", admin, then_go(handlers::propose_problem, "/jury/problems"),
         largest_package},
        {"POST", "/jury/problems/:id/versions", admin, then_go(handlers::propose_package, "/jury/problems"),
         largest_package},
        {"POST", "/jury/problems/:id/versions/:hash/use", admin,
         then_go(handlers::use_version, "/jury/problems?done=package")},
        {"POST", "/jury/problems/:id/versions/:hash/discard", admin,
         then_go(handlers::discard_candidate, "/jury/problems?done=saved")},
        {"POST", "/jury/problems/:id/label", admin,
         then_go(handlers::relabel_problem, "/jury/problems?done=saved")},
        {"POST", "/jury/problems/:id/remove", admin,
         then_go(handlers::remove_problem, "/jury/problems?done=saved")},
        {"POST", "/jury/problems/:id/terms", admin,
         then_go(handlers::set_terms, "/jury/problems?done=saved")},
        {"POST", "/jury/settings", admin, then_go(handlers::edit_settings, saved)},
        {"POST", "/jury/teams/:id/extra-time", admin,
         then_go(handlers::give_extra_time, "/jury/team/{team_id}?done=saved")},
        {"POST", "/jury/schedule", admin, then_go(handlers::reschedule_with_care, saved)},
        {"POST", "/jury/start", admin, then_go(handlers::start_now, saved)},
        {"POST", "/jury/freeze", admin, then_go(handlers::freeze_now, saved)},
        {"POST", "/jury/end", admin, then_go(handlers::end_now, saved)},
        {"POST", "/jury/thaw", admin, then_go(handlers::thaw, saved)},
        {"POST", "/jury/finalize", admin, then_go(handlers::finalize, saved)},
        {"POST", "/jury/roster/preview", admin, roster_page, roster_form},
        {"POST", "/jury/roster", admin, then_slips(handlers::import_roster), roster_form},
        {"POST", "/jury/accounts", admin, then_slips(handlers::add_account)},
        {"POST", "/jury/accounts/:id/password", admin, then_slips(handlers::reset_password)},
        {"POST", "/jury/team-passwords", admin, then_slips(handlers::reset_team_passwords)},
        {"POST", "/jury/accounts/:id/remove", admin,
         then_go(handlers::remove_account, "/jury/teams?done=saved")},
        {"GET", "/jury/team/:id", admin, team_page},
        {"POST", "/jury/teams", admin, then_slips(handlers::add_team)},
        {"POST", "/jury/teams/:id", admin, then_go(handlers::edit_team, "/jury/team/{id}?done=saved")},
        {"POST", "/jury/teams/:id/remove", admin, then_go(handlers::remove_team, "/jury/teams?done=saved")},
        {"POST", "/jury/teams/:id/disqualification", admin,
         then_go(handlers::disqualify, "/jury/team/{id}?done=saved")},
    };
}

}  // namespace judge::web
