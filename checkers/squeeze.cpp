#include "detail/squeeze.hpp"

#include <array>
#include <cstdint>

#include "detail/bytes.hpp"

#ifdef __x86_64__
#include <tmmintrin.h>
#endif

namespace checkers {
namespace {

template <typename Entry, typename Function>
constexpr std::array<Entry, 256> tabulate(Function function) {
    std::array<Entry, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        table[byte] = static_cast<Entry>(function(static_cast<char>(byte)));
    }
    return table;
}

#ifdef __x86_64__

// For each choice among eight bytes, the places of the chosen ones, with the first lowest.
constexpr auto chosen_places = tabulate<std::uint64_t>([](char choice) {
    std::uint64_t places = 0;
    for (unsigned place = 8; place-- > 0;) {
        places = ((static_cast<unsigned char>(choice) >> place) & 1U) != 0 ? (places << 8U) | place : places;
    }
    return places;
});
constexpr auto chosen_count =
    tabulate<std::uint8_t>([](char choice) { return std::popcount(static_cast<unsigned char>(choice)); });

// NOLINTBEGIN(portability-simd-intrinsics): other processors take the bytewise loop
// Writes eight bytes, of which only the chosen ones of the lower half count.
[[gnu::target("ssse3")]] inline std::size_t store_chosen(__m128i bytes, unsigned choice, char* destination) {
    const __m128i places = _mm_cvtsi64_si128(static_cast<long long>(chosen_places[choice]));
    _mm_storel_epi64(reinterpret_cast<__m128i*>(destination), _mm_shuffle_epi8(bytes, places));
    return chosen_count[choice];
}

[[gnu::target("ssse3")]] std::size_t squeeze_by_vectors(std::string_view text, bool after_token,
                                                        char* destination) {
    // No two kinds of white space share their low four bits, which are what the shuffle looks up.
    const __m128i spaces = _mm_setr_epi8(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0);
    std::size_t size = 0;
    unsigned carry = after_token ? 1 : 0;
    for (; text.size() >= sizeof(__m128i); text.remove_prefix(sizeof(__m128i))) {
        const __m128i raw = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text.data()));
        const __m128i white = _mm_cmpeq_epi8(raw, _mm_shuffle_epi8(spaces, raw));
        const __m128i plain =
            _mm_or_si128(_mm_andnot_si128(white, raw), _mm_and_si128(white, _mm_set1_epi8(' ')));
        const unsigned in_token = static_cast<unsigned>(_mm_movemask_epi8(white)) ^ 0xFFFFU;
        const unsigned kept = in_token | (in_token << 1U) | carry;
        carry = in_token >> 15U;
        size += store_chosen(plain, kept & 0xFFU, destination + size);
        size += store_chosen(_mm_srli_si128(plain, 8), (kept >> 8U) & 0xFFU, destination + size);
    }
    return size + squeeze_bytewise(text, carry != 0, destination + size);
}
// NOLINTEND(portability-simd-intrinsics)

#endif

}  // namespace

// The loop has no branch that depends on the text: with short tokens, mispredictions would take most of the
// time.
std::size_t squeeze_bytewise(std::string_view text, bool after_token, char* destination) {
    static constexpr auto plain = tabulate<char>([](char c) { return is_space(c) ? ' ' : c; });
    static constexpr auto in_token = tabulate<std::size_t>(is_token_byte);
    std::size_t size = 0;
    std::size_t was_in_token = after_token ? 1 : 0;
#pragma GCC unroll 8
    for (const char byte : text) {
        const std::size_t now_in_token = in_token[static_cast<unsigned char>(byte)];
        destination[size] = plain[static_cast<unsigned char>(byte)];
        size += now_in_token | was_in_token;
        was_in_token = now_in_token;
    }
    return size;
}

std::size_t squeeze(std::string_view text, bool after_token, char* destination) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("ssse3")) {
        return squeeze_by_vectors(text, after_token, destination);
    }
#endif
    return squeeze_bytewise(text, after_token, destination);
}

}  // namespace checkers
