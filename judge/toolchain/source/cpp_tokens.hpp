#pragma once

#include <string_view>
#include <vector>

namespace judge::toolchain {

// `inert` is white space, a comment or a preprocessor line, and `quoted` a string or a character.
enum class TokenKind { inert, quoted, number, word, symbol };

struct Token {
    TokenKind kind;
    std::string_view text;  // a part of the source
};

// Cuts any text into tokens that add up to it.
std::vector<Token> cpp_tokens(std::string_view source);

}  // namespace judge::toolchain
