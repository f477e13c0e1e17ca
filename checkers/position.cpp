#include "detail/position.hpp"

#include <algorithm>

#include "detail/bytes.hpp"

namespace checkers {
namespace {

// Every byte read passes through here. A fixed block with a one-byte sum becomes vector code at -O2.
std::uint64_t count_newlines(std::string_view text) {
    constexpr std::size_t block = 240;
    std::uint64_t total = 0;
    for (; text.size() >= block; text.remove_prefix(block)) {
        unsigned char in_block = 0;
#pragma GCC unroll 15
        for (std::size_t i = 0; i < block; ++i) {
            in_block = static_cast<unsigned char>(in_block + (is_newline(text[i]) ? 1 : 0));
        }
        total += in_block;
    }
    return total + static_cast<std::uint64_t>(std::ranges::count(text, '\n'));
}

}  // namespace

Position Position::after(std::string_view text) const {
    const std::uint64_t newlines = count_newlines(text);
    return {
        .offset = offset + text.size(),
        .line = line + newlines,
        .column = newlines == 0 ? column + text.size() : trailing(text, [](char c) { return c != '\n'; }),
    };
}

}  // namespace checkers
