#pragma once

#include <md4c.h>

#include <string>
#include <string_view>

namespace judge::statement {

constexpr unsigned markdown_dialect =
    MD_FLAG_NOHTML | MD_FLAG_TABLES | MD_FLAG_STRIKETHROUGH | MD_FLAG_LATEXMATHSPANS;

// What every renderer parses: the text without comments and control characters. Throws InputError if it would
// render too large.
std::string markdown_to_render(std::string_view markdown);

// As md4c gives it, with its links unchecked.
std::string unchecked_html(std::string_view markdown);

}  // namespace judge::statement
