#pragma once

#include "judge/authoring/verify/bounds/coverage.hpp"
#include "judge/base/text/json.hpp"

namespace judge::authoring {

// A heading, and then for each group a count and the bounds that it does not reach.
std::vector<std::string> bounds_lines(const BoundsReport& report);
// A table of all bounds against the groups.
std::string bounds_html(const BoundsReport& report);
Json bounds_json(const BoundsReport& report);

}  // namespace judge::authoring
