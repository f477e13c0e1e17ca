#pragma once

#include "judge/contest/rules/judgements.hpp"
#include "judge/contest/venue/balloons.hpp"
#include "judge/web/stale_form.hpp"

// What the sender of each form relies on. Its page shows these, and its handler checks them.
namespace judge::web {

FormFacts verdict_facts(const contest::View& view, const contest::Submission& submission);
FormFacts thread_facts(const contest::View& view, const contest::Clarification& latest);
FormFacts rejudge_facts(std::size_t changes, std::size_t kept_overrides);
// Also for a problem that the contest does not have.
FormFacts package_facts(const contest::View& view, const std::string& problem_id);
FormFacts label_facts(const contest::ContestProblem& problem);

FormFacts schedule_facts(const contest::View& view);
FormFacts roster_facts(const contest::View& view);
FormFacts team_facts(const contest::View& view, const contest::Team& team);
FormFacts standing_facts(const contest::Team& team);
// An empty username stands for all teams.
FormFacts password_facts(const contest::View& view, const std::string& username);
FormFacts balloon_facts(const contest::Balloon& balloon);
FormFacts printout_facts(const contest::Printout& printout);

}  // namespace judge::web
