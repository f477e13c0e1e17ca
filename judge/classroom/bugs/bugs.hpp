#pragma once

#include "judge/classroom/class_report.hpp"
#include "judge/classroom/judging/marking_context.hpp"

namespace judge::classroom {

// Fills in the report's bugs, and each student's. The tests form the groups. Where the package can make new
// inputs, random ones then split them, and each group's smallest failing input is shrunk and tried on all its
// members.
void sort_by_bug(MarkingContext& marking, std::optional<Seconds> search_time, ClassReport& report);

}  // namespace judge::classroom
