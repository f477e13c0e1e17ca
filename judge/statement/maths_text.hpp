#pragma once

#include <string>
#include <string_view>

namespace judge::statement {

// LaTeX maths as one line of Unicode: "1 \le a_i \le 10^9" becomes "1 ≤ aᵢ ≤ 10⁹". A command that it does not
// know stays as it was written.
std::string maths_text(std::string_view latex);

// Whether the command, without its backslash, is one of the signs that it knows.
bool is_maths_symbol(std::string_view name);

}  // namespace judge::statement
