#pragma once

#include "judge/classroom/class_report.hpp"

namespace judge::classroom {

// For the teacher: the spread of marks, the bugs, the grid of students by tests, similar sources and each
// student's work, as one page that works offline.
std::string report_page(const ClassReport& report);

// "28 students: mean 71.5, median 80, 12 with full marks"
std::string summary_of_marks(const ClassReport& report);

}  // namespace judge::classroom
