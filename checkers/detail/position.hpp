#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace checkers {

struct Position {
    std::uint64_t offset = 0;
    std::uint64_t line = 1;
    std::uint64_t column = 0;  // Bytes since the start of the line.

    Position after(std::string_view text) const;
};

// A position in a file with the text around it, which is shorter than `context` only at the file's ends.
struct Location {
    static constexpr std::size_t context = 64;

    Position position;
    std::string before;
    std::string after;
};

}  // namespace checkers
