#pragma once

#include <string_view>

namespace judge::package {

// Throws InputError if the text would grow beyond any honest document when it is rendered. A link reference
// repeats its target at each use, and a table fills up each of its rows.
void require_modest_markdown(std::string_view markdown);

}  // namespace judge::package
