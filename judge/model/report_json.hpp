#pragma once

#include "judge/base/text/json.hpp"
#include "judge/model/grade_report.hpp"

namespace judge {

// docs/schema.json describes these.
Json to_json(const std::vector<GroupResult>& groups);
Json to_json(const GradeReport& graded);
Json to_json(const Limits& limits);
Json to_json(const TestResult& test);
Json summary_json(const Problem& problem);
// To the microsecond.
double json_seconds(Seconds time);

}  // namespace judge
