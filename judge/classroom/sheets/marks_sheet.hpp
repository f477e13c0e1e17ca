#pragma once

#include "judge/classroom/class_report.hpp"

namespace judge::classroom {

// A row for each student, as CSV that a spreadsheet opens by itself.
std::string marks_sheet(const ClassReport& report);

// All that the teacher should know of how a student's work was read and judged, as sentences.
std::string remarks_on(const MarkedStudent& marked);

}  // namespace judge::classroom
