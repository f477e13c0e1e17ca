#pragma once

#include <optional>
#include <string_view>

#include "judge/model/grade_report.hpp"

namespace judge::grading {

// What does not count as a difference between two lines.
struct LineRules {
    bool by_tokens = false;  // if not, every byte counts
    bool ignores_case = false;
    std::optional<double> absolute_tolerance{};
    std::optional<double> relative_tolerance{};
};

// As near to the test's checker as a comparison of single lines can come.
LineRules line_rules_for(const Problem& problem, const TestCase& test);

// For a person to read; it decides no verdict. If no line differs by the rules, every byte counts.
Difference difference_of(std::string_view expected, std::string_view output, const LineRules& rules);
// At most `count` lines side by side, from the line `first`, whether they differ or not.
std::vector<DifferenceRow> rows_from(std::string_view expected, std::string_view output,
                                     const LineRules& rules, std::size_t first, std::size_t count);

}  // namespace judge::grading
