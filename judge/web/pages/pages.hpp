#pragma once

#include "judge/web/request_context.hpp"

// Each page gathers what its viewer may see and fills in a template. The rules are the contest's.
namespace judge::web {

Response login_page(const RequestContext& call);
Response log_in(const RequestContext& call);
Response log_out(const RequestContext& call);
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
Response teams_page(const RequestContext& call);
Response team_page(const RequestContext& call);
Response roster_page(const RequestContext& call);
Response slips_page(const RequestContext& call, Json slips);
Response rejudges_page(const RequestContext& call);
Response rejudge_page(const RequestContext& call);
Response workers_page(const RequestContext& call);
Response contest_page(const RequestContext& call);

}  // namespace judge::web
