#include "judge/base/text/encoding.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace judge {
namespace {

using namespace std::string_view_literals;

constexpr char32_t replacement_character = 0xFFFD;
constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

struct WideEncoding {
    std::string_view mark;
    std::size_t unit_size;
    bool big_endian;

    char32_t unit(std::string_view bytes, std::size_t index) const {
        char32_t value = 0;
        for (std::size_t i = 0; i < unit_size; ++i) {
            const char byte = bytes[index * unit_size + (big_endian ? i : unit_size - 1 - i)];
            value = value << 8U | static_cast<unsigned char>(byte);
        }
        return value;
    }

    // Without a mark, source code and YAML give themselves away by being mostly ASCII.
    bool fits_unmarked(std::string_view bytes) const {
        const std::size_t units = std::min<std::size_t>(bytes.size() / unit_size, 1024);
        std::size_t ascii = 0;
        for (std::size_t i = 0; i < units; ++i) {
            const char32_t value = unit(bytes, i);
            if (value == 0) {
                return false;
            }
            ascii += value < 0x80 ? 1 : 0;
        }
        return ascii > units / 2;
    }
};

// UTF-32 comes first, as its little-endian mark starts like that of UTF-16.
constexpr std::array<WideEncoding, 4> wide_encodings{{
    {.mark = "\xFF\xFE\0\0"sv, .unit_size = 4, .big_endian = false},
    {.mark = "\0\0\xFE\xFF"sv, .unit_size = 4, .big_endian = true},
    {.mark = "\xFF\xFE", .unit_size = 2, .big_endian = false},
    {.mark = "\xFE\xFF", .unit_size = 2, .big_endian = true},
}};

bool is_scalar_value(char32_t value) {
    return value < 0xD800 || (value > 0xDFFF && value <= 0x10FFFF);
}

// Leaves in `bytes` what may be the start of a character.
void narrow(std::string& bytes, const WideEncoding& encoding, bool is_last, std::string& text) {
    const std::size_t units = bytes.size() / encoding.unit_size;
    std::size_t i = 0;
    for (; i < units; ++i) {
        char32_t value = encoding.unit(bytes, i);
        const bool opens_pair = value >> 10U == 0x36;
        if (opens_pair && i + 1 == units && !is_last) {
            break;
        }
        if (opens_pair && i + 1 < units && encoding.unit(bytes, i + 1) >> 10U == 0x37) {
            value = 0x10000 + ((value & 0x3FFU) << 10U | (encoding.unit(bytes, ++i) & 0x3FFU));
        }
        append_utf8(text, is_scalar_value(value) ? value : replacement_character);
    }
    bytes.erase(0, i * encoding.unit_size);
}

// Null for UTF-8 and the like.
const WideEncoding* wide_encoding_of(std::string_view start) {
    for (const WideEncoding& encoding : wide_encodings) {
        if (start.starts_with(encoding.mark)) {
            return &encoding;
        }
    }
    for (const WideEncoding& encoding : wide_encodings) {
        if (encoding.fits_unmarked(start)) {
            return &encoding;
        }
    }
    return nullptr;
}

// Leaves in `text` the last bytes, whose meaning depends on what follows.
std::string take_with_plain_line_ends(std::string& text, bool is_last) {
    const std::size_t end = is_last ? text.size() : text.size() - std::min<std::size_t>(text.size(), 2);
    std::string plain;
    plain.reserve(end);
    for (std::size_t from = 0; from < end; ++from) {
        const std::string_view rest = std::string_view(text).substr(from + 1);
        if (text[from] != '\r') {
            plain += text[from];
        } else if (!rest.starts_with('\n') &&
                   !rest.starts_with("\r\n")) {  // converting twice leaves CR CR LF
            plain += '\n';
        }
    }
    if (is_last && plain.ends_with('\x1A')) {
        plain.pop_back();
    }
    text.erase(0, end);
    return plain;
}

}  // namespace

std::optional<CodePoint> first_code_point(std::string_view text) {
    if (text.empty()) {
        return std::nullopt;
    }
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return CodePoint{.value = lead, .length = 1};
    }
    const std::size_t length = 2U + (lead >= 0xE0 ? 1U : 0U) + (lead >= 0xF0 ? 1U : 0U);
    if (lead < 0xC0 || lead > 0xF4 || text.size() < length) {
        return std::nullopt;
    }
    char32_t value = lead & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((static_cast<unsigned char>(byte) & 0xC0U) != 0x80) {
            return std::nullopt;
        }
        value = value << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    if (value < smallest.at(length) || !is_scalar_value(value)) {
        return std::nullopt;
    }
    return CodePoint{.value = value, .length = length};
}

bool is_utf8(std::string_view text) {
    while (const std::optional<CodePoint> point = first_code_point(text)) {
        text.remove_prefix(point->length);
    }
    return text.empty();
}

void append_utf8(std::string& text, char32_t code_point) {
    if (code_point < 0x80) {
        text += static_cast<char>(code_point);
        return;
    }
    const unsigned trailing = 1U + (code_point >= 0x800 ? 1U : 0U) + (code_point >= 0x10000 ? 1U : 0U);
    text += static_cast<char>(0xFF80U >> trailing | code_point >> (6 * trailing));
    for (unsigned left = trailing; left-- > 0;) {
        text += static_cast<char>(0x80U | (code_point >> (6 * left) & 0x3FU));
    }
}

void convert_to_plain_text(const std::function<std::string()>& read,
                           const std::function<void(std::string_view)>& write) {
    std::string bytes = read();
    const WideEncoding* wide = wide_encoding_of(bytes);
    std::string text;
    for (bool is_first = true, is_last = false; !is_last; is_first = false) {
        const std::string next = read();
        is_last = next.empty();
        if (wide != nullptr) {
            narrow(bytes, *wide, is_last, text);
        } else {
            text += std::exchange(bytes, {});
        }
        std::size_t marks = 0;
        while (is_first && std::string_view(text).substr(marks).starts_with(utf8_mark)) {
            marks += utf8_mark.size();
        }
        write(take_with_plain_line_ends(text.erase(0, marks), is_last));
        bytes += next;
    }
}

std::string plain_text(std::string_view bytes) {
    std::string text;
    convert_to_plain_text([&] { return std::string(std::exchange(bytes, {})); },
                          [&](std::string_view piece) { text += piece; });
    return text;
}

bool has_byte_order_mark(std::string_view bytes) {
    return bytes.starts_with(utf8_mark) || std::ranges::any_of(wide_encodings, [&](const auto& wide) {
               return bytes.starts_with(wide.mark);
           });
}

bool looks_binary(std::string_view text) {
    constexpr std::array signatures{"\177ELF"sv, "PK\3\4"sv, "%PDF-"sv, "\x1F\x8B"sv, "\x89PNG"sv};
    if (std::ranges::any_of(signatures, [&](std::string_view start) { return text.starts_with(start); })) {
        return true;
    }
    // A stray control character does not make a source a binary; one byte in twenty does.
    const std::string_view sample = text.substr(0, 8192);
    const auto controls = std::ranges::count_if(
        sample, [](unsigned char byte) { return byte < ' ' && (byte < '\t' || byte > '\r'); });
    return controls > 2 && static_cast<std::size_t>(controls) * 20 > sample.size();
}

bool is_dressed_text(std::string_view start) {
    const std::string_view first_line = start.substr(0, start.find('\n'));
    const bool has_cr = first_line.size() < start.size() ? first_line.ends_with('\r')
                                                         : first_line.find('\r') != std::string_view::npos;
    const bool is_wide = std::ranges::any_of(
        wide_encodings, [&](const WideEncoding& encoding) { return encoding.fits_unmarked(start); });
    return (has_byte_order_mark(start) || has_cr || is_wide) && !looks_binary(plain_text(start));
}

std::string plain_if_dressed(std::string_view bytes) {
    return is_dressed_text(bytes) ? plain_text(bytes) : std::string(bytes);
}

}  // namespace judge
