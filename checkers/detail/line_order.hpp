#pragma once

#include <cstdint>
#include <string_view>

#include "difference.hpp"
#include "reader.hpp"

namespace checkers {

inline constexpr std::string_view line_order_hint = "the same lines are in another order";

// A hash of a text's lines that ignores their order, the blanks at their ends, and blank lines at the end.
class LineBag {
public:
    void add(std::string_view text);
    bool same_lines(const LineBag& other) const;
    std::uint64_t visible_bytes() const { return visible_bytes_; }

private:
    std::uint64_t line_hash_ = 0;
    std::uint64_t trimmed_hash_ = 0;  // Of the line up to its last visible byte.
    std::uint64_t sum_ = 0;
    std::uint64_t lines_ = 0;
    std::uint64_t lines_to_last_visible_ = 0;
    std::uint64_t visible_bytes_ = 0;
};

// Hashes the lines of both files from a difference on, whoever does the reading.
class LineOrderWatch {
public:
    LineOrderWatch(Reader& answer, Reader& output, const Difference& difference);
    LineOrderWatch(const LineOrderWatch&) = delete;
    LineOrderWatch& operator=(const LineOrderWatch&) = delete;
    ~LineOrderWatch();

    // Stops hashing, for good, if others read this many more bytes.
    void give_up_after(std::uint64_t bytes) { allowance_ = bytes; }

    // Reads what is left. False also when it cannot be known.
    bool only_order_differs();

private:
    void add(LineBag& bag, std::string_view text);

    Reader& answer_;
    Reader& output_;
    LineBag expected_;
    LineBag got_;
    bool complete_ = false;  // The bags have missed nothing.
    std::uint64_t allowance_ = UINT64_MAX;
};

}  // namespace checkers
