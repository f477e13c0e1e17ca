#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "bytes.hpp"
#include "reader.hpp"

namespace checkers {

template <typename Entry, typename Function>
constexpr std::array<Entry, 256> tabulate(Function function) {
    std::array<Entry, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        table[byte] = static_cast<Entry>(function(static_cast<char>(byte)));
    }
    return table;
}

// The start of a reader's unread bytes with one space after each token and no other white space, made a step
// at a time. The loop has no branch that depends on the text: with short tokens, mispredictions would take
// most of the time.
class Squeezed {
public:
    explicit Squeezed(Reader& reader) : raw_(reader.peek(capacity).substr(0, capacity)) {}

    std::string_view text() const { return {text_.data(), size_}; }

    bool extend() {
        const std::string_view piece = raw_.substr(used_, step);
        // Locals stay in registers, where members could alias the text.
        std::size_t size = size_;
        std::size_t after_token = after_token_;
#pragma GCC unroll 8
        for (const char byte : piece) {
            const std::size_t now_in_token = in_token[static_cast<unsigned char>(byte)];
            text_[size] = plain[static_cast<unsigned char>(byte)];
            size += now_in_token | after_token;
            after_token = now_in_token;
        }
        size_ = size;
        after_token_ = after_token;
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
    static constexpr auto plain = tabulate<char>([](char c) { return is_space(c) ? ' ' : c; });
    static constexpr auto in_token = tabulate<std::size_t>(is_token_byte);

    std::string_view raw_;
    std::size_t used_ = 0;
    std::size_t size_ = 0;
    std::size_t after_token_ = 0;
    std::array<char, capacity> text_;
};

}  // namespace checkers
