#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace judge::statement {

struct TextStyle {
    std::optional<std::size_t> width{};  // without one, lines end where the author's do
    bool colour = false;
};

// Markdown as a terminal shows it, with tables aligned and maths in Unicode. Throws InputError if it would be
// too large.
std::string markdown_text(std::string_view markdown, const TextStyle& style);

}  // namespace judge::statement
