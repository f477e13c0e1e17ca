#pragma once

#include <cstdint>

namespace judge {

// Bytes of a submission's plain text.
struct SourceSpan {
    std::uint32_t file = 0;  // its place in the order of the files' names
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

// A passage that two submissions share.
struct SourceMatch {
    SourceSpan a{};
    SourceSpan b{};
    bool is_common = false;  // many have it, so it counts for little
};

}  // namespace judge
