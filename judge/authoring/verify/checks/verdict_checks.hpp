#pragma once

#include "judge/authoring/matrix/matrix.hpp"

namespace judge::authoring {

enum class Status { as_expected, unexpected, skipped };

// One row of the matrix.
struct SolutionReport {
    std::string name;
    Status status = Status::skipped;
    std::optional<Verdict> verdict{};  // as `grade` would give it; nothing if it was skipped
    std::optional<double> score{};
    std::vector<GroupResult> groups{};
    std::vector<Cell> cells{};  // one a test, or none
};

// Holds a row to its solution's expectations, and warns of a narrow catch or an output that varies. Runs the
// tests that were left out, if the final verdict alone does not meet the label.
SolutionReport check_row(const ProblemContext& tools, Matrix& matrix, std::size_t row, Findings& findings);

}  // namespace judge::authoring
