#pragma once

#include <string>
#include <string_view>

namespace judge::contest {

// For finding and comparing names: in lower case and without accents, so that "Żak" and "zak" are the same.
std::string folded(std::string_view text);

}  // namespace judge::contest
