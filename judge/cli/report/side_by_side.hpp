#pragma once

#include "judge/cli/console.hpp"
#include "judge/model/grade_report.hpp"

namespace judge::cli {

// Of stdout's terminal, or else from COLUMNS, or else 80.
std::size_t output_columns();

// The answer beside the output, no wider than `columns`. Where that is too narrow, one is above the other.
std::string side_by_side(const Console& console, const Difference& difference, std::size_t columns);

}  // namespace judge::cli
