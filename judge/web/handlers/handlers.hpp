#pragma once

#include "judge/contest/accounts/people.hpp"
#include "judge/contest/rules/judgements.hpp"
#include "judge/web/request_context.hpp"

// Each reads a request's fields into a typed request, has the contest carry it out, and says what came of
// it. The API returns that; a page's form calls the same handler, and moves on.
namespace judge::web {

using JsonHandler = Json (*)(const RequestContext&);

namespace handlers {

Json submit(const RequestContext& call);
// A page's form: what repeats the team's last submission is taken for that one.
Json submit_once(const RequestContext& call);
// On the field or the file "input" if there is one, and else on the samples.
Json start_trial(const RequestContext& call);
// The editor's form has the field whichever of its buttons sends it.
Json try_on_samples(const RequestContext& call);
Json try_on_typed_input(const RequestContext& call);
Json clarify(const RequestContext& call);

Json reschedule(const RequestContext& call);
// For the page, which must be told that a start or an end in the past is meant.
Json reschedule_with_care(const RequestContext& call);
Json start_now(const RequestContext& call);
Json freeze_now(const RequestContext& call);
Json end_now(const RequestContext& call);
Json thaw(const RequestContext& call);
Json finalize(const RequestContext& call);
Json pause_judging(const RequestContext& call);

Json start_preflight(const RequestContext& call);
Json put_package(const RequestContext& call);
Json propose_problem(const RequestContext& call);
Json propose_package(const RequestContext& call);
Json list_versions(const RequestContext& call);
Json use_version(const RequestContext& call);
Json discard_candidate(const RequestContext& call);
Json relabel_problem(const RequestContext& call);
Json remove_problem(const RequestContext& call);

Json override_verdict(const RequestContext& call);
Json mark_reviewed(const RequestContext& call);
Json start_rejudge(const RequestContext& call);
Json show_rejudge(const RequestContext& call);
Json list_rejudges(const RequestContext& call);
Json apply_rejudge(const RequestContext& call);
Json cancel_rejudge(const RequestContext& call);
Json audit_log(const RequestContext& call);
// The search for similar submissions to a problem.
Json start_comparison(const RequestContext& call);
Json show_comparison(const RequestContext& call);

Json preview_roster(const RequestContext& call);
Json import_roster(const RequestContext& call);
Json add_account(const RequestContext& call);
Json reset_password(const RequestContext& call);
Json reset_team_passwords(const RequestContext& call);
Json remove_account(const RequestContext& call);
Json add_team(const RequestContext& call);
Json edit_team(const RequestContext& call);
Json remove_team(const RequestContext& call);
Json disqualify(const RequestContext& call);

}  // namespace handlers

Json credentials_json(const std::vector<contest::Credentials>& credentials);
// The one in the field "password", or else a generated one.
Password requested_password(const RequestFields& call);
// A problem's candidate with its check, and its earlier packages.
Json versions_json(const RequestContext& call, const std::string& problem_id);
// Of the problem ":id". Refuses one that has had none.
std::shared_ptr<const contest::SimilarityRun> latest_comparison(const RequestContext& call);
// From the fields submission_id, team_id, problem_id, language_id and verdict, and team, which is a search.
contest::SubmissionFilter filter_of(const RequestContext& call, const contest::ContestState& state);
// The Contest API's own way to set the start or the thaw.
Response patch_contest(const RequestContext& call);

}  // namespace judge::web
