#pragma once

#include <algorithm>
#include <initializer_list>

#include "judge/toolchain/source/cpp_tokens.hpp"

namespace judge::authoring {

using toolchain::cpp_tokens;
using toolchain::Token;
using toolchain::TokenKind;

inline bool is_among(std::string_view text, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, text) != choices.end();
}

// A source's tokens without the inert ones, and guesses at their parts in it. It is no parser: a wrong guess
// costs a mutant, or makes one that does not compile.
class CppCode {
public:
    explicit CppCode(std::string_view source);

    std::size_t size() const { return tokens_.size(); }
    // Empty beyond either end, also for 0 - 1.
    Token operator[](std::size_t index) const {
        return index < size() ? tokens_[index] : Token{.kind = TokenKind::inert, .text = {}};
    }
    std::size_t offset_of(std::size_t index) const {
        return static_cast<std::size_t>(tokens_[index].text.data() - source_.data());
    }

    bool is_template_bracket(std::size_t index) const { return template_brackets_[index]; }
    bool is_binary_operator(std::size_t index) const;
    // The first and last token of each statement that the program would compile without.
    std::vector<std::pair<std::size_t, std::size_t>> droppable_statements() const;

private:
    std::size_t template_end(std::size_t open) const;
    std::size_t partner_of(std::size_t open) const;
    bool is_declaration(std::size_t first) const;
    std::size_t read_statement(std::size_t first, bool is_nested,
                               std::vector<std::pair<std::size_t, std::size_t>>& found) const;

    std::string_view source_;
    std::vector<Token> tokens_;
    std::vector<bool> template_brackets_;
};

}  // namespace judge::authoring
