#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace judge {

using Millis = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Millis>;

Time wall_clock();

// "2027-03-01T09:00:00.000+00:00"
std::string time_text(Time time);
// "5:00:00", with thousandths if there are any.
std::string span_text(Millis span);
// Always with thousandths.
std::string exact_span_text(Millis span);

}  // namespace judge
