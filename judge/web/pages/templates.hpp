#pragma once

#include "judge/base/text/json.hpp"

namespace judge::web {

// Fills in pages/<name>.html, a Mustache template. Null, false and "" are all false. A name that the data
// lacks is an exception, and not an empty place on the page.
std::string rendered(const std::string& name, const Json& data);

}  // namespace judge::web
