#pragma once

#include "judge/base/text/json.hpp"
#include "judge/model/grade_report.hpp"

// Data for the part "difference", which says what it leaves out.
namespace judge::web {

Json difference_part(const Difference& difference);
// From a test of a report that has excerpts. Null if there is nothing to compare.
Json failure_difference_part(const Json& test);
bool is_cut_excerpt(const std::string& text);

}  // namespace judge::web
