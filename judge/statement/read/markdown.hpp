#pragma once

#include <string_view>

#include "judge/statement/read/source.hpp"

namespace judge::statement {

// GitHub's Markdown, with maths between dollar signs. Both throw InputError if it would render too large.
Document read_markdown(const Origin& origin);
// For text that has no file, such as a hint.
Document read_markdown_text(std::string_view markdown);

}  // namespace judge::statement
