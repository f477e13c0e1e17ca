#pragma once

#include "judge/model/grade_report.hpp"
#include "judge/model/program.hpp"

namespace judge::cli {

// Adds to the message of each test that seems to have failed for a file that was not there, and names the
// flags that provide it. It goes by the source and its stderr, so it never changes a verdict.
void advise_on_missing_files(const Problem& problem, const Program& program, GradeReport& report);

}  // namespace judge::cli
