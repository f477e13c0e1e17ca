#pragma once

#include "judge/base/text/json.hpp"
#include "judge/model/grade_report.hpp"

namespace judge::grading {

// docs/schema.json describes these.
Json to_json(const std::vector<GroupResult>& groups);
Json to_json(const GradeReport& report);
Json to_json(const Limits& limits);
Json summary_json(const Problem& problem);
// The tests that the team may know of, in the form of a report's `tests`, with only what it may see of each.
Json team_tests_json(const GradeReport& report);
// To the microsecond.
double json_seconds(Seconds time);

}  // namespace judge::grading
