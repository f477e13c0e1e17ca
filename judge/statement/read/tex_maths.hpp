#pragma once

#include "judge/statement/read/tex_input.hpp"

// A formula is kept as LaTeX that both KaTeX and TeX know. What they may not is reported.
namespace judge::statement {

std::string read_maths(const Tokens& tokens, TexInput& input, Source& source);
std::string read_markdown_maths(std::string_view latex, TexInput& input, Source& source, Place place);

}  // namespace judge::statement
