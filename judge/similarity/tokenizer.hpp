#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "judge/model/syntax.hpp"

namespace judge::similarity {

// FNV-1a, which is the same on every machine.
constexpr std::uint64_t hash_of(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char letter : text) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    }
    return hash;
}

enum class TokenKind : std::uint8_t {
    name,
    number,
    text,
    symbol,
    assignment,
    open_bracket,
    close_bracket,
    block_start,
    block_end,
    statement_end,
    keyword,
    condition,
    loop,
    type,
    definition,
    ignored_statement,
    ignored,
};

struct Token {
    std::uint64_t hash = 0;  // of its text
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint16_t indent = 0;  // of its line
    TokenKind kind = TokenKind::symbol;
    bool starts_line = false;
    bool is_directive = false;  // like #define, it starts a statement that ends with its line
    bool heads_block = false;

    bool is(std::string_view text) const { return hash == hash_of(text) && kind != TokenKind::text; }
};

// A language's Syntax, arranged for looking up. A Syntax that says nothing gets what most languages share.
struct Lexicon {
    struct Word {
        TokenKind kind = TokenKind::keyword;
        bool heads_block = false;
    };
    // A comment or a string.
    struct Enclosure {
        std::string open;
        std::string close;
        bool is_comment = false;
        bool has_escapes = false;
    };

    explicit Lexicon(const Syntax& given);

    Syntax syntax;
    std::unordered_map<std::uint64_t, Word> words;
    std::vector<Enclosure> enclosures;  // the longest opening mark first
    std::array<bool, 256> opens_enclosure{};
    std::array<bool, 256> is_letter{};
    std::vector<std::uint64_t> entry_points;
    std::vector<std::uint64_t> called_implicitly;
};

// Takes any bytes, in time proportional to their number. Comments and ignored words give no token.
void tokenize(std::string_view text, const Lexicon& lexicon, std::vector<Token>& tokens);

}  // namespace judge::similarity
