#pragma once

#include <string_view>

#include "judge/authoring/explain/explanation.hpp"

namespace judge::authoring {

// Nothing unless the output differs from the answer in one way only: white space, letter case, order, extra
// lines, or values wrapped to 32 bits.
std::optional<Fault> slight_difference(std::string_view answer, std::string_view output);

}  // namespace judge::authoring
