#include "skip.hpp"

#include <array>
#include <cstdint>

namespace checkers {
namespace {

// A stretch of a file without its insignificant white space. The loops that make it have no branch that
// depends on the text: with short tokens or lines, mispredictions would take most of the time.
struct Normalized {
    static constexpr std::size_t capacity = 2048;
    static_assert(capacity <= Reader::max_lookahead);

    std::array<char, capacity> bytes;
    std::array<std::uint16_t, capacity> origins;  // Where each byte stood in the stretch.
    std::size_t size;

    std::string_view text() const { return {bytes.data(), size}; }
};

template <typename Entry, typename Function>
constexpr std::array<Entry, 256> tabulate(Function function) {
    std::array<Entry, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        table[byte] = static_cast<Entry>(function(static_cast<char>(byte)));
    }
    return table;
}

// One space after each token, and no other white space.
void squeeze_spaces(std::string_view raw, Normalized& result) {
    static constexpr auto plain = tabulate<char>([](char c) { return is_space(c) ? ' ' : c; });
    static constexpr auto in_token = tabulate<std::uint8_t>(is_token_byte);
    std::size_t size = 0;
    std::size_t after_token = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < raw.size(); ++i) {
        const auto byte = static_cast<unsigned char>(raw[i]);
        result.bytes[size] = plain[byte];
        result.origins[size] = static_cast<std::uint16_t>(i);
        size += in_token[byte] | after_token;
        after_token = in_token[byte];
    }
    result.size = size;
}

// No blanks before a newline, nor at the end, where it is not yet known what follows them.
void trim_line_ends(std::string_view raw, Normalized& result) {
    static constexpr auto if_blank = tabulate<std::size_t>([](char c) { return is_blank(c) ? -1 : 0; });
    static constexpr auto if_newline = tabulate<std::size_t>([](char c) { return is_newline(c) ? -1 : 0; });
    std::size_t size = 0;
    std::size_t blanks = 0;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < raw.size(); ++i) {
        const auto byte = static_cast<unsigned char>(raw[i]);
        size -= blanks & if_newline[byte];
        blanks = (blanks + 1) & if_blank[byte];
        result.bytes[size] = static_cast<char>(byte);
        result.origins[size] = static_cast<std::uint16_t>(i);
        ++size;
    }
    result.size = size - blanks;
}

// Moves both readers past their common normalized text, less its last bytes of the class `unsettled`.
template <typename Normalize, typename Class>
bool skip_normalized(Reader& answer, Reader& output, bool case_sensitive, Normalize normalize,
                     Class unsettled) {
    Normalized expected;
    Normalized got;
    normalize(answer.peek(Normalized::capacity).substr(0, Normalized::capacity), expected);
    normalize(output.peek(Normalized::capacity).substr(0, Normalized::capacity), got);
    std::size_t length = common_prefix(expected.text(), got.text(), case_sensitive);
    length -= trailing(expected.text().substr(0, length), unsettled);
    if (length == 0) {
        return false;
    }
    answer.advance(expected.origins[length - 1] + 1U);
    output.advance(got.origins[length - 1] + 1U);
    return true;
}

}  // namespace

void skip_common_bytes(Reader& answer, Reader& output, bool case_sensitive) {
    while (const std::size_t length = common_prefix(answer.peek(), output.peek(), case_sensitive)) {
        answer.advance(length);
        output.advance(length);
    }
}

void skip_common_tokens(Reader& answer, Reader& output, bool case_sensitive) {
    std::size_t length = 0;
    do {
        const std::string_view expected = answer.peek(Place::context);
        length = common_prefix(expected, output.peek(Place::context), case_sensitive);
        length -= trailing(expected.substr(0, length), is_token_byte);
        answer.advance(length);
        output.advance(length);
    } while (length > 0);
}

void skip_respaced_tokens(Reader& answer, Reader& output, bool case_sensitive) {
    skip_normalized(answer, output, case_sensitive, squeeze_spaces, is_token_byte);
}

bool skip_padded_lines(Reader& answer, Reader& output, bool case_sensitive) {
    return skip_normalized(answer, output, case_sensitive, trim_line_ends, is_blank);
}

}  // namespace checkers
