#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "bytes.hpp"
#include "reader.hpp"
#include "squeeze.hpp"

namespace checkers {

// The start of a reader's unread bytes with one space after each token and no other white space, made a step
// at a time.
class Squeezed {
public:
    explicit Squeezed(Reader& reader) : raw_(reader.peek(capacity).substr(0, capacity)) {}

    std::string_view text() const { return {text_.data(), size_}; }

    bool extend() {
        const std::string_view piece = raw_.substr(used_, step);
        size_ += squeeze(piece, used_ > 0 && is_token_byte(raw_[used_ - 1]), text_.data() + size_);
        used_ += piece.size();
        return !piece.empty();
    }

    // How many raw bytes gave the first `length` of the text, up to the last one that is never dropped.
    std::size_t raw_length(std::size_t length) const {
        auto kept_later = std::ranges::count_if(text().substr(length), is_token_byte);
        std::size_t end = used_;
        for (; kept_later > 0; --end) {
            kept_later -= is_space(raw_[end - 1]) ? 0 : 1;
        }
        return end - trailing(raw_.substr(0, end), is_space);
    }

private:
    static constexpr std::size_t capacity = Reader::max_lookahead;
    static constexpr std::size_t step = 128;

    std::string_view raw_;
    std::size_t used_ = 0;
    std::size_t size_ = 0;
    std::array<char, capacity> text_;
};

}  // namespace checkers
