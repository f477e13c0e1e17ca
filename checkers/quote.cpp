#include "detail/quote.hpp"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

namespace checkers {
namespace {

// Controls, spaces, fillers, combining accents, and marks of direction or format.
constexpr auto invisible_ranges = std::to_array<std::pair<char32_t, char32_t>>({
    {0x80, 0xA0},       {0xAD, 0xAD},     {0x300, 0x36F},   {0x61C, 0x61C},     {0x115F, 0x1160},
    {0x1680, 0x1680},   {0x17B4, 0x17B5}, {0x180B, 0x180F}, {0x2000, 0x200F},   {0x2028, 0x202F},
    {0x205F, 0x206F},   {0x2800, 0x2800}, {0x3000, 0x3000}, {0x3164, 0x3164},   {0xFE00, 0xFE0F},
    {0xFEFF, 0xFEFF},   {0xFFA0, 0xFFA0}, {0xFFF0, 0xFFFF}, {0x1BCA0, 0x1BCA3}, {0x1D173, 0x1D17A},
    {0xE0000, 0xE0FFF},
});

bool is_invisible(char32_t code) {
    return std::ranges::any_of(invisible_ranges,
                               [=](auto range) { return range.first <= code && code <= range.second; });
}

struct WideCharacter {
    char32_t code;
    std::size_t length;
};

// The character of two to four bytes that starts `text`, if it is well formed.
std::optional<WideCharacter> decode_wide(std::string_view text) {
    if (static_cast<unsigned char>(text.front()) < 0x80) {
        return std::nullopt;
    }
    // This conversion is built into the C library, so a statically linked checker has it too.
    iconv_t converter = ::iconv_open("WCHAR_T", "UTF-8");
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    char32_t code = 0;
    char* from = const_cast<char*>(text.data());  // iconv only reads it
    char* to = reinterpret_cast<char*>(&code);
    std::size_t unread = text.size();
    std::size_t unwritten = sizeof code;
    ::iconv(converter, &from, &unread, &to, &unwritten);
    ::iconv_close(converter);
    if (unwritten > 0 || code > 0x10FFFF) {
        return std::nullopt;
    }
    return WideCharacter{.code = code, .length = text.size() - unread};
}

std::string hexadecimal(char32_t value, std::size_t digits) {
    std::string text(digits, '0');
    for (; digits > 0; value /= 16) {
        text[--digits] = "0123456789ABCDEF"[value % 16];
    }
    return text;
}

std::string escape_character(char32_t code) {
    return code <= 0xFFFF ? "\\u" + hexadecimal(code, 4) : "\\U" + hexadecimal(code, 8);
}

std::string escape_byte(char byte) {
    constexpr std::string_view named = "\n\r\t\"\\";
    if (const std::size_t index = named.find(byte); index != std::string_view::npos) {
        return {'\\', "nrt\"\\"[index]};
    }
    if (byte >= ' ' && byte <= '~') {
        return {byte};
    }
    return "\\x" + hexadecimal(static_cast<unsigned char>(byte), 2);
}

}  // namespace

std::string quote(std::string_view text) {
    std::string quoted = "\"";
    while (!text.empty()) {
        const std::optional<WideCharacter> wide = decode_wide(text);
        if (!wide) {
            quoted += escape_byte(text.front());
        } else if (is_invisible(wide->code)) {
            quoted += escape_character(wide->code);
        } else {
            quoted += text.substr(0, wide->length);
        }
        text.remove_prefix(wide ? wide->length : 1);
    }
    return quoted + '"';
}

std::string quote_start(std::string_view text, std::size_t limit) {
    return text.size() <= limit ? quote(text) : quote(text.substr(0, character_start(text, limit))) + "...";
}

std::size_t character_start(std::string_view text, std::size_t index) {
    for (std::size_t back = 1; back <= std::min<std::size_t>(index, 3); ++back) {
        const std::optional<WideCharacter> wide = decode_wide(text.substr(index - back));
        if (wide && wide->length > back) {
            return index - back;
        }
    }
    return index;
}

}  // namespace checkers
