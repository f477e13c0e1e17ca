#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

// Byte classes and searches that ignore the locale. The classes are closures, so that a search inlines them,
// and free of branches, so that the compiler turns the search into vector code.
namespace checkers {

inline constexpr auto in_range = [](char c, char first, char last) {
    return static_cast<unsigned char>(c - first) <= static_cast<unsigned char>(last - first);
};
inline constexpr auto any_holds = [](auto... conditions) {
    return (static_cast<unsigned char>(conditions) | ...) != 0;
};

inline constexpr auto is_digit = [](char c) { return in_range(c, '0', '9'); };
inline constexpr auto is_newline = [](char c) { return c == '\n'; };
inline constexpr auto is_blank = [](char c) { return any_holds(c == ' ', c == '\t', c == '\r'); };
inline constexpr auto is_space = [](char c) { return any_holds(c == ' ', in_range(c, '\t', '\r')); };
inline constexpr auto is_token_byte = [](char c) { return !is_space(c); };

constexpr char to_lower(char c) {
    return static_cast<char>(c | (in_range(c, 'A', 'Z') ? 0x20 : 0));
}

// The first index below `size` for which `found` holds, or `size`.
template <typename Predicate>
std::size_t first_index(std::size_t size, Predicate found) {
    constexpr std::size_t near = 16;  // Most searches end this soon.
    constexpr std::size_t block = 64;
    std::size_t index = 0;
    for (; index < std::min(size, near); ++index) {
        if (found(index)) {
            return index;
        }
    }
    for (; index + block <= size; index += block) {
        unsigned char hits = 0;
        for (std::size_t i = 0; i < block; ++i) {
            hits |= static_cast<unsigned char>(found(index + i) ? 0xFF : 0);
        }
        if (hits != 0) {
            break;
        }
    }
    while (index < size && !found(index)) {
        ++index;
    }
    return index;
}

// How many bytes at the start of `text` belong to the class.
template <typename Class>
std::size_t leading(std::string_view text, Class belongs) {
    return first_index(text.size(), [=](std::size_t i) { return !belongs(text[i]); });
}

// How many bytes at the end of `text` belong to the class.
template <typename Class>
std::size_t trailing(std::string_view text, Class belongs) {
    // Whole blocks are searched forwards, as only that direction becomes vector code.
    constexpr std::size_t block = 16 + 16 * 64;
    std::size_t end = text.size();
    while (end >= block && belongs(text[end - 1]) &&
           leading(text.substr(end - block, block), belongs) == block) {
        end -= block;
    }
    while (end > 0 && belongs(text[end - 1])) {
        --end;
    }
    return text.size() - end;
}

inline std::size_t common_prefix(std::string_view a, std::string_view b, bool case_sensitive) {
    const std::size_t size = std::min(a.size(), b.size());
    if (a.substr(0, size) == b.substr(0, size)) {
        return size;
    }
    if (case_sensitive) {
        return first_index(size, [=](std::size_t i) { return a[i] != b[i]; });
    }
    return first_index(size, [=](std::size_t i) { return to_lower(a[i]) != to_lower(b[i]); });
}

// One step of a hash. Without the rotation, a Thue-Morse string would collide with its complement.
constexpr std::uint64_t hash_step(std::uint64_t hash, std::uint64_t value) {
    return (std::rotl(hash, 29) + value + 1) * 0x9E3779B97F4A7C15U;
}

}  // namespace checkers
