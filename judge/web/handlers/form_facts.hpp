#pragma once

#include "judge/contest/rules/judgements.hpp"
#include "judge/web/stale_form.hpp"

// What the sender of each of the jury's forms relies on.
namespace judge::web {

FormFacts verdict_facts(const contest::View& view, const contest::Submission& submission);
FormFacts thread_facts(const contest::View& view, const contest::Clarification& latest);
FormFacts rejudge_facts(std::size_t changes, std::size_t kept_overrides);
// Also for a problem that the contest does not have.
FormFacts package_facts(const contest::View& view, const std::string& problem_id);
FormFacts label_facts(const contest::ContestProblem& problem);

}  // namespace judge::web
