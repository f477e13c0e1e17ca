#pragma once

#include "judge/base/text/json.hpp"
#include "judge/model/grade_report.hpp"

namespace judge::cli {

// Adds to the JSON of `graded` what only loose tests have: the assumed settings, the warnings, and which
// tests had no answer.
void add_loose_fields(const Problem& problem, const GradeReport& graded, Json& report);

}  // namespace judge::cli
