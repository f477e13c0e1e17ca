#include "detail/skip.hpp"

#include <bit>
#include <cstdint>
#include <cstring>

#include "detail/squeezed.hpp"

namespace checkers {
namespace {

constexpr std::size_t word_size = sizeof(std::uint64_t);

// With the first byte lowest.
std::uint64_t word_at(std::string_view text, std::size_t place) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + place, word_size);
    return std::endian::native == std::endian::little ? word : __builtin_bswap64(word);
}

// The start of the next line if only blanks come before it, or else 0.
std::size_t past_line_end(std::string_view text, std::size_t place) {
    for (; place < text.size(); ++place) {
        if (is_newline(text[place])) {
            return place + 1;
        }
        if (!is_blank(text[place])) {
            break;
        }
    }
    return 0;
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
        const std::string_view expected = answer.peek(Location::context);
        length = common_prefix(expected, output.peek(Location::context), case_sensitive);
        length -= trailing(expected.substr(0, length), is_token_byte);
        answer.advance(length);
        output.advance(length);
    } while (length > 0);
}

void skip_respaced_tokens(Reader& answer, Reader& output, bool case_sensitive) {
    Squeezed expected(answer);
    Squeezed got(output);
    // Keeping the two texts level wastes no work when one file has much more white space.
    while ((expected.text().size() <= got.text().size() ? expected : got).extend()) {
    }
    std::size_t length = common_prefix(expected.text(), got.text(), case_sensitive);
    length -= trailing(expected.text().substr(0, length), is_token_byte);  // The last token may go on.
    if (length > 0) {
        answer.advance(expected.raw_length(length));
        output.advance(got.raw_length(length));
    }
}

bool skip_padded_lines(Reader& answer, Reader& output) {
    const std::string_view expected = answer.peek();
    const std::string_view got = output.peek();
    std::size_t in_expected = 0;
    std::size_t in_got = 0;
    // A word at a time: with short lines, calling a library to compare would take most of the time.
    while (in_expected + word_size <= expected.size() && in_got + word_size <= got.size()) {
        const std::uint64_t unequal = word_at(expected, in_expected) ^ word_at(got, in_got);
        if (unequal == 0) {
            in_expected += word_size;
            in_got += word_size;
            continue;
        }
        const auto equal_bytes = static_cast<std::size_t>(std::countr_zero(unequal)) / 8;
        const std::size_t next_expected = past_line_end(expected, in_expected + equal_bytes);
        const std::size_t next_got = past_line_end(got, in_got + equal_bytes);
        if (next_expected == 0 || next_got == 0) {
            break;
        }
        in_expected = next_expected;
        in_got = next_got;
    }
    answer.advance(in_expected);
    output.advance(in_got);
    return in_expected > 0;
}

}  // namespace checkers
