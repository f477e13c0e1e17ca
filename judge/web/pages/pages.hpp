#pragma once

#include "judge/web/request_context.hpp"

// Each page gathers what its viewer may see and fills in a template. The rules are the contest's.
namespace judge::web {

Response login_page(const RequestContext& call);
Response log_in(const RequestContext& call);
Response log_out(const RequestContext& call);
// Of the field "next", and never on another site.
std::string next_address(const RequestFields& call);
// Goes there with the cookie of this session, or with an empty secret without any.
Response go_with_session(const RequestFields& call, const std::string& address, const std::string& secret);
Response first_page(const RequestContext& call);

Response scoreboard_page(const RequestContext& call);
Response scoreboard_table(const RequestContext& call);
Response projector_page(const RequestContext& call);
Response ceremony_page(const RequestContext& call);
Response ceremony_steps(const RequestContext& call);
Response results_csv(const RequestContext& call);
Response results_html(const RequestContext& call);

Response balloons_page(const RequestContext& call);
Response print_queue_page(const RequestContext& call);
Response printout_page(const RequestContext& call);
Response team_print_page(const RequestContext& call);

Response problems_page(const RequestContext& call);
Response problem_page(const RequestContext& call);
Response booklet_file(const RequestContext& call);
Response statement_file(const RequestContext& call);
Response editorial_page(const RequestContext& call);
Response editorial_file(const RequestContext& call);

Response team_submissions_page(const RequestContext& call);
Response jury_submissions_page(const RequestContext& call);
Response submission_page(const RequestContext& call);
Response test_page(const RequestContext& call);
Response clarifications_page(const RequestContext& call);

Response overview_page(const RequestContext& call);
Response jury_problems_page(const RequestContext& call);
Response marks_page(const RequestContext& call);
Response teams_page(const RequestContext& call);
Response team_page(const RequestContext& call);
Response roster_page(const RequestContext& call);
Response slips_page(const RequestContext& call, Json slips);
// For its template. `accounts` is as the API gives them.
Json slips_data(const RequestFields& call, Json slips, const std::string& base);
Response rejudges_page(const RequestContext& call);
Response rejudge_page(const RequestContext& call);
Response workers_page(const RequestContext& call);
Response contest_page(const RequestContext& call);

}  // namespace judge::web
