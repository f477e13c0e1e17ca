#pragma once

#include <string>
#include <string_view>

#include "judge/cli/console.hpp"
#include "judge/statement/document.hpp"

namespace judge::cli {

// In the width and the colours that stdout has.
std::string statement_text(const Console& console, const statement::Document& document);
std::string statement_text(const Console& console, std::string_view markdown);

}  // namespace judge::cli
