#pragma once

#include "judge/authoring/matrix/cell.hpp"
#include "judge/authoring/programs.hpp"

namespace judge::authoring {

// One for each of an olympiad task's labels that the solution's `cells` do not meet.
std::vector<Diagnostic> unmet_subtask_labels(const Problem& problem, const Solution& solution,
                                             const std::vector<Cell>& cells);

}  // namespace judge::authoring
