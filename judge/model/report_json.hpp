#pragma once

#include "judge/base/text/json.hpp"
#include "judge/model/grade_report.hpp"

namespace judge {

// docs/schema.json describes these.
Json to_json(const std::vector<GroupResult>& groups);
Json to_json(const GradeReport& report);
Json to_json(const Limits& limits);
Json to_json(const TestResult& test);
Json summary_json(const Problem& problem);
// What `team_tests_of` gives, in the form of a report's `tests`.
Json team_tests_json(const GradeReport& report);
// To the microsecond.
double json_seconds(Seconds time);

}  // namespace judge
