#pragma once

#include "judge/web/request_context.hpp"

// Each page gathers what its viewer may see and fills in a template. The rules are the contest's.
namespace judge::web {

Response login_page(const Call& call);
Response log_in(const Call& call);
Response log_out(const Call& call);
Response first_page(const Call& call);

Response scoreboard_page(const Call& call);
Response scoreboard_table(const Call& call);
Response results_csv(const Call& call);
Response results_html(const Call& call);

Response problems_page(const Call& call);
Response problem_page(const Call& call);
Response statement_file(const Call& call);
Response editorial_page(const Call& call);
Response editorial_file(const Call& call);

Response team_submissions_page(const Call& call);
Response jury_submissions_page(const Call& call);
Response submission_page(const Call& call);
Response clarifications_page(const Call& call);

Response overview_page(const Call& call);
Response jury_problems_page(const Call& call);
Response teams_page(const Call& call);
Response roster_page(const Call& call);
Response slips_page(const Call& call, Json slips);
Response rejudges_page(const Call& call);
Response rejudge_page(const Call& call);
Response workers_page(const Call& call);
Response contest_page(const Call& call);

}  // namespace judge::web
