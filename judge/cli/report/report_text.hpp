#pragma once

#include "judge/authoring/explain/explanation.hpp"
#include "judge/cli/console.hpp"
#include "judge/model/grade_report.hpp"

namespace judge::cli {

struct ReportStyle {
    bool shows_every_test = false;  // and the details of every failure
    std::string settings{};         // a line under the heading
};

std::string full_report(const Console& console, const GradeReport& report, const ReportStyle& style = {});
// What was assumed for loose tests, and how a checker of the user's is called. Empty if there is neither.
std::string settings_line(const Problem& problem, bool has_users_checker);

std::string explanation_report(const Console& console, const authoring::Explanation& explanation);
// "a.cpp:4: index 9 is outside q[9]"
std::string explanation_line(const authoring::Explanation& explanation);

// One row a source, for grading several. The first column is as wide as `width`.
std::string table_heading(const Console& console, std::size_t width);
std::string table_row(const Console& console, std::string_view source, std::size_t width,
                      const GradeReport& report);
std::string unusable_row(const Console& console, std::string_view source, std::size_t width,
                         std::string_view why);

// A titled, indented block of somebody else's text, cut to a screenful.
std::string text_block(const Console& console, std::string_view title, std::string_view text,
                       std::size_t most_lines = 10);

}  // namespace judge::cli
