#pragma once

#include "judge/authoring/finding.hpp"
#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"

namespace judge::authoring {

// Warns of all in the statement, the editorial and the hints that a contest's pages could not show.
void check_statement(grading::JudgeContext& context, const Problem& problem, Findings& findings);

}  // namespace judge::authoring
