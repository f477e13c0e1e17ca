#pragma once

#include <functional>
#include <span>

#include "judge/audit/source/literals.hpp"

namespace judge::audit {

// A literal that may hold some of the answers.
struct TableSite {
    std::size_t offset = 0;
    std::size_t length = 0;
    std::vector<std::size_t> answers{};  // indices
    // Its new text, given what each of the answers should become.
    std::function<std::string(std::span<const Wide>)> respelled{};
};

// Literals that hold the answers by one rule, in the order of the text.
using TableGuess = std::vector<TableSite>;

// `answers` are distinct, the largest first. The guesses cover plain numbers, a common offset, xor key or
// factor, fields packed into one number, and digits of any base within strings. The likeliest come first.
std::vector<TableGuess> guess_tables(std::string_view source, CommentStyle comments,
                                     std::span<const Wide> answers);

// For when some of the sites may serve another purpose: the closest groups with one site an answer. Empty if
// there is no choice.
std::vector<TableGuess> narrowed(const TableGuess& guess);

std::string with_values(std::string_view source, const TableGuess& guess, std::span<const Wide> values);

}  // namespace judge::audit
