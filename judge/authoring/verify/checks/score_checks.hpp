#pragma once

#include "judge/authoring/programs.hpp"
#include "judge/grading/score/scorer.hpp"

namespace judge::authoring {

// Holds a solution's scores to its folder and to submissions.yaml.
void check_scores(const Problem& problem, const Solution& solution, const grading::Scoresheet& sheet,
                  Findings& findings);

}  // namespace judge::authoring
