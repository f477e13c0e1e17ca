#pragma once

#include <string_view>

#include "judge/base/time.hpp"

// These throw InputError, worded with `what`.
namespace judge::contest {

// A time needs its offset from UTC.
Time parse_time(std::string_view text, std::string_view what);
// "h:mm:ss" or "7d", or with `plain_minutes` also a bare number of minutes.
Millis parse_span(std::string_view text, std::string_view what, bool plain_minutes = false);

}  // namespace judge::contest
