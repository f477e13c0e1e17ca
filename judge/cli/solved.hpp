#pragma once

#include "judge/model/grade_report.hpp"

namespace judge::cli {

// Which problems this user has solved, for their editorials. Kept in the cache directory, and never evicted.
// A problem is solved by an accepted grading on all of its tests, with the full score if it has one.
void record_if_solved(const Problem& problem, const GradeReport& report);
bool was_solved(const Problem& problem);

}  // namespace judge::cli
