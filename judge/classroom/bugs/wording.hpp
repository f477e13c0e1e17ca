#pragma once

#include "judge/classroom/class_report.hpp"

namespace judge::classroom {

// `14 students print "0" instead of "1" for the input "1"`
std::string describe_bug(std::size_t students, const Example& example);

}  // namespace judge::classroom
