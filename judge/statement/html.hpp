#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace judge::web {

// Given a relative link or figure, returns the address to use, or nothing to drop it.
using LinkResolver = std::function<std::string(const std::string& target)>;

// HTML in the text stays text, links go only to the web or where `resolve` says, and figures only there.
// Maths is left in <x-equation> for the page's script. Throws InputError if the HTML would be too large.
std::string markdown_html(std::string_view markdown, const LinkResolver& resolve);

}  // namespace judge::web
