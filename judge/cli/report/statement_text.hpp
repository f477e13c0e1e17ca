#pragma once

#include <string>
#include <string_view>

#include "judge/cli/console.hpp"

namespace judge::cli {

// Markdown in the width and the colours that stdout has.
std::string statement_text(const Console& console, std::string_view markdown);

}  // namespace judge::cli
