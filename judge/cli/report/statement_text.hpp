#pragma once

#include <string>
#include <string_view>

#include "judge/cli/console.hpp"

namespace judge::cli {

// Markdown for a terminal. It reads well as it is, but for headings, fences, images and simple maths.
std::string statement_text(const Console& console, std::string_view markdown);

}  // namespace judge::cli
