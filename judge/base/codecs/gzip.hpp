#pragma once

#include <string>
#include <string_view>

namespace judge {

std::string gzipped(std::string_view data);
// Only for what `gzipped` made. Throws if it is damaged.
std::string gunzipped(std::string_view data);

}  // namespace judge
