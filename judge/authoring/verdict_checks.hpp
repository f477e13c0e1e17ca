#pragma once

#include "judge/authoring/matrix.hpp"

namespace judge::authoring {

enum class Status { as_expected, unexpected, skipped };

// One row of the matrix.
struct SolutionReport {
    std::string name;
    Status status = Status::skipped;
    std::optional<Verdict> verdict{};  // as `grade` would give it; nothing if it was skipped
    std::vector<Cell> cells{};         // one a test, or none
};

// Holds a row to its solution's expectations, and warns of a narrow catch or an output that varies.
SolutionReport check_row(const Problem& problem, const Matrix& matrix, std::size_t row, Findings& findings);

}  // namespace judge::authoring
