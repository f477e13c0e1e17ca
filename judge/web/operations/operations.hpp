#pragma once

#include "judge/contest/rules/judgements.hpp"
#include "judge/web/request_context.hpp"

// What can be done to a contest. The API returns each one's result; a page's form calls the same, and moves
// on.
namespace judge::web {

using Operation = Json (*)(const Call&);

namespace operations {

Json submit(const Call& call);
Json try_on_samples(const Call& call);
Json clarify(const Call& call);

Json reschedule(const Call& call);
Json start_now(const Call& call);
Json freeze_now(const Call& call);
Json end_now(const Call& call);
Json thaw(const Call& call);
Json finalize(const Call& call);
Json pause_judging(const Call& call);

Json start_preflight(const Call& call);
Json put_package(const Call& call);

Json override_verdict(const Call& call);
Json mark_reviewed(const Call& call);
Json start_rejudge(const Call& call);
Json show_rejudge(const Call& call);
Json list_rejudges(const Call& call);
Json apply_rejudge(const Call& call);
Json cancel_rejudge(const Call& call);
Json audit_log(const Call& call);

Json preview_roster(const Call& call);
Json import_roster(const Call& call);
Json add_account(const Call& call);
Json reset_password(const Call& call);
Json reset_team_passwords(const Call& call);
Json disqualify(const Call& call);

}  // namespace operations

// From the fields submission_id, team_id, problem_id, language_id and verdict.
contest::SubmissionFilter filter_of(const Call& call);
// The Contest API's own way to set the start or the thaw.
Response patch_contest(const Call& call);

}  // namespace judge::web
