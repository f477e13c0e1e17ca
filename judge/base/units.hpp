#pragma once

#include <chrono>
#include <compare>
#include <cstdint>

namespace judge {

using Seconds = std::chrono::duration<double>;

struct Bytes {
    std::uint64_t count = 0;

    friend constexpr auto operator<=>(const Bytes&, const Bytes&) = default;
    friend constexpr Bytes operator+(Bytes left, Bytes right) { return {left.count + right.count}; }
    constexpr Bytes& operator+=(Bytes other) { return *this = *this + other; }
};

constexpr Bytes kibibytes(std::uint64_t count) {
    return {count << 10U};
}

constexpr Bytes mebibytes(std::uint64_t count) {
    return {count << 20U};
}

}  // namespace judge
