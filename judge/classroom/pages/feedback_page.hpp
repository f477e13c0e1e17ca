#pragma once

#include "judge/classroom/class_report.hpp"

namespace judge::classroom {

// A page to hand back. It has nothing of other students, and of the tests only what the package lets a team
// see, unless `reveals_tests`.
std::string feedback_page(const ClassReport& report, const MarkedStudent& marked, bool reveals_tests);

// "Ada King_4711.html": one for each student, different on any file system.
std::vector<std::string> feedback_file_names(const ClassReport& report);

// A failed test with its explanation, as a part of a page.
std::string failure_section(const Failure& failure);

}  // namespace judge::classroom
