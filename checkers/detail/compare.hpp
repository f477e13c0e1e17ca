#pragma once

#include <optional>

#include "../check.hpp"
#include "difference.hpp"
#include "reader.hpp"
#include "rules.hpp"

namespace checkers {

// A comparison starts at the cursors, and gives the first difference that its rules do not allow.
using Comparison = std::optional<Difference> (*)(Reader& answer, Reader& output, const Rules& rules);

std::optional<Difference> compare_lines(Reader& answer, Reader& output, const Rules& rules);
std::optional<Difference> compare_tokens(Reader& answer, Reader& output, const Rules& rules);

// Runs the comparison, and after a difference reads on to find out whether the output has only one fault.
Result check_with_hints(Comparison compare, Reader& answer, Reader& output, const Rules& rules);

Result check_counts(Reader& answer, Reader& output);

}  // namespace checkers
