#pragma once

#include <functional>

#include "judge/statement/document.hpp"

namespace judge::statement {

struct FigureAddress {
    std::string address{};  // empty if it cannot be shown
    std::size_t width_pixels = 0;
    bool is_link = false;  // to a file that is no picture
};

struct HtmlOptions {
    std::function<FigureAddress(const std::string& name)> figure{};
    // Given a link that does not go to the web, returns the address to use, or nothing to drop it.
    std::function<std::string(const std::string& target)> link{};
    std::string id_prefix{};     // keeps the notes of several documents apart
    bool maths_as_text = false;  // otherwise it is left in <x-equation> for the page's script
};

// Text stays text, and links and figures go only where the options say, or links to the web. The page has
// the first level of headings.
std::string html_of(const Document& document, const HtmlOptions& options);

bool is_web_address(std::string_view target);

}  // namespace judge::statement
