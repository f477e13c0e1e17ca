#include "judge/audit/source/literals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/toolchain/source/cpp_tokens.hpp"

namespace judge::audit {
namespace {

constexpr std::string_view all_digits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr Wide largest_literal = Wide{1} << 120U;

// Beyond any base if it is none.
int digit_value(char letter) {
    const auto lower = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return static_cast<int>(std::min(all_digits.find(lower), all_digits.size()));
}

// The digits that `text` starts with. Too large a value stays above largest_literal.
Literal leading_digits(std::string_view text, int base, std::string_view separators = {}) {
    Literal literal{.base = base};
    for (const char letter : text) {
        if (const int digit = digit_value(letter); digit < base) {
            literal.value = std::min(literal.value, largest_literal) * base + digit;
        } else if (separators.find(letter) == std::string_view::npos) {
            break;
        }
        ++literal.length;
    }
    return literal;
}

Literal code_number(std::string_view text) {
    const std::string start = lower_case(text.substr(0, 2));
    for (const auto& [prefix, base] : {std::pair{"0x", 16}, {"0b", 2}, {"0o", 8}}) {
        if (start == prefix) {
            Literal literal = leading_digits(text.substr(2), base, "'_");
            literal.prefix = prefix;
            literal.length += 2;
            return literal;
        }
    }
    const bool is_octal = start.size() == 2 && start[0] == '0' && digit_value(start[1]) < 8;
    Literal literal = leading_digits(text, is_octal ? 8 : 10, "'_");
    literal.prefix = is_octal ? "0" : "";
    return literal;
}

Literal escaped_character(std::string_view text) {
    const char kind = text[1];
    Literal literal;
    if (digit_value(kind) < 8) {
        literal = leading_digits(text.substr(1, 3), 8);
        literal.length += 1;
    } else if (kind == 'x' || kind == 'u' || kind == 'U') {
        literal = leading_digits(text.substr(2, kind == 'U' ? 8 : 4), 16);
        literal.length += 2;
    } else {
        const std::size_t control = std::string_view("abtnvfr").find(kind);
        literal.length = 2;
        literal.value =
            control == std::string_view::npos ? Wide{static_cast<unsigned char>(kind)} : Wide{'\a'} + control;
    }
    literal.base = 0;
    return literal;
}

Literal first_character(std::string_view text) {
    if (text.size() > 1 && text[0] == '\\') {
        return escaped_character(text);
    }
    const CodePoint point =
        first_code_point(text).value_or(CodePoint{.value = static_cast<unsigned char>(text[0]), .length = 1});
    return {.length = point.length, .value = point.value, .base = 0};
}

std::string character_spelling(Wide value) {
    const auto code = static_cast<unsigned>(value);
    if (code <= 0xFF) {
        return fmt::format("\\{:03o}", code);
    }
    return code <= 0xFFFF ? fmt::format("\\u{:04x}", code) : fmt::format("\\U{:08x}", code);
}

struct LiteralScan {
    std::string_view source;
    Literals found{};

    std::size_t offset_of(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - source.data());
    }

    void add_number(Literal literal, std::size_t offset) {
        literal.offset = offset;
        if (literal.length == 0 || literal.value >= largest_literal) {
            return;
        }
        found.numbers.push_back(literal);
        if (offset > 0 && source[offset - 1] == '-') {
            --literal.offset;
            ++literal.length;
            literal.value = -literal.value;
            found.numbers.push_back(literal);
        }
    }

    void read_quoted(std::string_view token) {
        const std::string_view inside = token.substr(1, std::max<std::size_t>(token.size(), 2) - 2);
        const std::size_t start = offset_of(inside);
        found.texts.push_back({.offset = start, .length = inside.size()});
        std::size_t end_of_number = 0;
        for (std::size_t at = 0; at < inside.size(); at += found.characters.back().length) {
            Literal& character = found.characters.emplace_back(first_character(inside.substr(at)));
            character.offset = start + at;
            if (character.length == inside.size()) {
                found.numbers.push_back(character);
            }
            if (at >= end_of_number && digit_value(inside[at]) < 10) {
                Literal number = leading_digits(inside.substr(at), 10);
                number.width = number.length;
                end_of_number = at + number.length;
                add_number(number, start + at);
            }
        }
    }

    void read(std::string_view code, bool has_directives) {
        constexpr std::size_t long_number = 7;
        for (const auto& [kind, text] : toolchain::cpp_tokens(code)) {
            if (kind == toolchain::TokenKind::number) {
                add_number(code_number(text), offset_of(text));
                if (text.size() >= long_number) {
                    found.texts.push_back({.offset = offset_of(text), .length = text.size()});
                }
            } else if (kind == toolchain::TokenKind::quoted) {
                read_quoted(text);
            } else if (has_directives && text.starts_with('#') && contains(text, "define")) {
                read(text.substr(1), false);
            }
        }
    }
};

}  // namespace

std::string digits_of(Wide value, int base) {
    std::string digits;
    for (Wide rest = value < 0 ? -value : value; rest > 0 || digits.empty(); rest /= base) {
        digits.insert(digits.begin(), all_digits[static_cast<std::size_t>(rest % base)]);
    }
    return digits;
}

std::string Literal::respelled(Wide other) const {
    if (base == 0) {
        return character_spelling(other);
    }
    std::string digits = digits_of(other, base);
    digits.insert(0, width - std::min(width, digits.size()), '0');
    if (upper_case) {
        std::ranges::transform(digits, digits.begin(),
                               [](unsigned char digit) { return std::toupper(digit); });
    }
    const std::string_view kept_sign = value < 0 ? "+" : "";
    return fmt::format("{}{}{}", other < 0 ? "-" : kept_sign, prefix, digits);
}

Literals find_literals(std::string_view source, CommentStyle comments) {
    // Without these, and with directives left unread, Python's tokens are close enough to C's.
    const std::string readable = comments == CommentStyle::hash
                                     ? replace_all(replace_all(source, "//", "/ "), "/*", "/ ")
                                     : std::string(source);
    LiteralScan scan{.source = readable};
    scan.read(readable, comments == CommentStyle::slashes);
    return std::move(scan.found);
}

}  // namespace judge::audit
