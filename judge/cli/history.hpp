#pragma once

#include "judge/model/grade_report.hpp"

// Which problems this user has tried, for their hints, and solved, for their editorials. Kept in the cache
// directory, and never evicted.
namespace judge::cli {

void record_attempt(const Problem& problem);
bool was_attempted(const Problem& problem);

// A problem is solved by an accepted grading on all of its tests, with the full score if it has one.
void record_if_solved(const Problem& problem, const GradeReport& report);
bool was_solved(const Problem& problem);

}  // namespace judge::cli
