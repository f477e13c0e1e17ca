#pragma once

#include <string_view>

#include "judge/statement/read/source.hpp"

namespace judge::statement {

// Reads the text and structure of LaTeX, and runs none of it. The text within a command that it does not know
// is kept, and the command is reported. Both throw InputError if it grows too large.
Document read_latex(const Origin& origin);
Document read_latex_text(std::string_view latex);

}  // namespace judge::statement
