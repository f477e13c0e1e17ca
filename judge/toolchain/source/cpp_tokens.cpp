#include "judge/toolchain/source/cpp_tokens.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace judge::toolchain {
namespace {

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool is_word_letter(char letter) {
    return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
           letter == '_' || letter == '$' || static_cast<unsigned char>(letter) >= 0x80;
}

// These give the length of the token that `text` starts with. One that is never closed runs to the end.

std::size_t length_through(std::string_view text, std::string_view closer, std::size_t from) {
    const std::size_t found = text.find(closer, from);
    return found == std::string_view::npos ? text.size() : found + closer.size();
}

std::size_t line_length(std::string_view text) {
    std::size_t end = text.find('\n');
    while (end != std::string_view::npos && text[end - 1] == '\\') {
        end = text.find('\n', end + 1);
    }
    return std::min(end, text.size());
}

std::size_t quoted_length(std::string_view text) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0] && text[end] != '\n') {
        end += text[end] == '\\' ? 2U : 1U;
    }
    return std::min(end + 1, text.size());
}

std::size_t number_length(std::string_view text) {
    std::size_t end = 1;
    for (; end < text.size(); ++end) {
        const bool signs_exponent = (text[end] == '+' || text[end] == '-') &&
                                    std::string_view("eEpP").find(text[end - 1]) != std::string_view::npos;
        const bool separates = text[end] == '\'' && end + 1 < text.size() && is_word_letter(text[end + 1]);
        if (!is_word_letter(text[end]) && text[end] != '.' && !signs_exponent && !separates) {
            break;
        }
    }
    return end;
}

Token word_or_raw_string(std::string_view text) {
    const std::string_view word = text.substr(
        0, static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_letter) - text.begin()));
    const std::size_t open = text.substr(0, word.size() + 18).find('(');
    if ((word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R") &&
        text.substr(word.size()).starts_with('"') && open != std::string_view::npos) {
        const std::string closer =
            ")" + std::string(text.substr(word.size() + 1, open - word.size() - 1)) + "\"";
        return {.kind = TokenKind::quoted, .text = text.substr(0, length_through(text, closer, open))};
    }
    return {.kind = TokenKind::word, .text = word};
}

Token first_token(std::string_view text) {
    if (const std::size_t blanks = text.find_first_not_of(" \t\n\r\f\v"); blanks != 0) {
        return {.kind = TokenKind::inert, .text = text.substr(0, blanks)};
    }
    if (text.starts_with("//") || text.starts_with('#')) {
        return {.kind = TokenKind::inert, .text = text.substr(0, line_length(text))};
    }
    if (text.starts_with("/*")) {
        return {.kind = TokenKind::inert, .text = text.substr(0, length_through(text, "*/", 2))};
    }
    if (text[0] == '"' || text[0] == '\'') {
        return {.kind = TokenKind::quoted, .text = text.substr(0, quoted_length(text))};
    }
    if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
        return {.kind = TokenKind::number, .text = text.substr(0, number_length(text))};
    }
    if (is_word_letter(text[0])) {
        return word_or_raw_string(text);
    }
    constexpr std::array<std::string_view, 24> long_symbols{
        "<=>", "<<=", ">>=", "...", "::", "->", "++", "--", "<<", ">>", "<=", ">=",
        "==",  "!=",  "&&",  "||",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};
    for (const std::string_view symbol : long_symbols) {
        if (text.starts_with(symbol)) {
            return {.kind = TokenKind::symbol, .text = text.substr(0, symbol.size())};
        }
    }
    return {.kind = TokenKind::symbol, .text = text.substr(0, 1)};
}

}  // namespace

std::vector<Token> cpp_tokens(std::string_view source) {
    std::vector<Token> tokens;
    while (!source.empty()) {
        tokens.push_back(first_token(source));
        source.remove_prefix(tokens.back().text.size());
    }
    return tokens;
}

}  // namespace judge::toolchain
