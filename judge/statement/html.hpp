#pragma once

#include <functional>
#include <string>
#include <string_view>

// A problem's statement, editorial and hints, as people read them.
//
// A package has them in Markdown or in LaTeX. LaTeX becomes Markdown first, through pandoc in the sandbox,
// and Markdown is what is rendered. A statement is someone else's text: nothing in it may run in a page or
// steer a terminal.
namespace judge::statement {

// Given a relative link or figure, percent-encoded, returns the address to use, or nothing to drop it.
using LinkResolver = std::function<std::string(const std::string& target)>;

// HTML in the text stays text, links go only to the web or where `resolve` says, and figures only there.
// Maths is left in <x-equation> for the page's script. Throws InputError if the HTML would be too large.
std::string markdown_html(std::string_view markdown, const LinkResolver& resolve);

}  // namespace judge::statement
