#pragma once

#include <span>

#include "judge/statement/read/source.hpp"

namespace judge::statement {

struct Token {
    enum class Type { character, command, space, blank_line, verbatim, verbatim_block, end };

    Type type = Type::end;
    std::string text{};  // a command's name, without the backslash
    Place place{};
    bool space_follows = false;  // a command

    bool is(char character) const {
        return type == Type::character && text.size() == 1 && text[0] == character;
    }
    bool is(std::string_view command) const { return type == Type::command && text == command; }
    bool is_end() const { return type == Type::end; }
};

using Tokens = std::vector<Token>;

// As TeX reads text, without its comments. Addresses and verbatim text are one token each.
Tokens tokens_of(std::string_view latex, std::size_t file = 0);
// LaTeX that gives these tokens again.
std::string latex_of(std::span<const Token> tokens);

}  // namespace judge::statement
