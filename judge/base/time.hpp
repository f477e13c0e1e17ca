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

// These throw InputError, worded with `what`. A time needs its offset from UTC.
Time parse_time(std::string_view text, std::string_view what);
// "h:mm:ss", or with `plain_minutes` also a bare number of minutes.
Millis parse_span(std::string_view text, std::string_view what, bool plain_minutes = false);

}  // namespace judge
