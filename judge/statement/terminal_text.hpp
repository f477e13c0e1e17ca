#pragma once

#include <optional>

#include "judge/statement/document.hpp"

namespace judge::statement {

struct TextStyle {
    std::optional<std::size_t> width{};  // without one, lines end where those of Markdown do
    bool colour = false;
};

// As a terminal shows it, with tables aligned and maths in Unicode. Throws InputError if it would be too
// large.
std::string terminal_text(const Document& document, const TextStyle& style);

}  // namespace judge::statement
