#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <string_view>

#include "bytes.hpp"
#include "reader.hpp"

// Copies of text without its insignificant white space. The loops that make them have no branch that depends
// on the text: with short tokens or lines, mispredictions would take most of the time.
namespace checkers {

template <typename Entry, typename Function>
constexpr std::array<Entry, 256> tabulate(Function function) {
    std::array<Entry, 256> table{};
    for (std::size_t byte = 0; byte < table.size(); ++byte) {
        table[byte] = static_cast<Entry>(function(static_cast<char>(byte)));
    }
    return table;
}

// One space after each token, and no other white space.
struct SqueezeSpaces {
    static constexpr auto may_drop = is_space;
    static constexpr auto unsettled = is_token_byte;  // The token may go on.
    static constexpr auto plain = tabulate<char>([](char c) { return is_space(c) ? ' ' : c; });
    static constexpr auto in_token = tabulate<std::size_t>(is_token_byte);

    std::size_t size = 0;
    std::size_t after_token = 0;

    void append(unsigned char byte, char* text) {
        const std::size_t now_in_token = in_token[byte];
        text[size] = plain[byte];
        size += now_in_token | after_token;
        after_token = now_in_token;
    }
};

// No blanks before a newline.
struct TrimLineEnds {
    static constexpr auto may_drop = is_blank;
    static constexpr auto unsettled = is_blank;  // A newline may follow.
    static constexpr auto if_blank = tabulate<std::size_t>([](char c) { return is_blank(c) ? -1 : 0; });
    static constexpr auto if_newline = tabulate<std::size_t>([](char c) { return is_newline(c) ? -1 : 0; });

    std::size_t size = 0;
    std::size_t blanks = 0;

    void append(unsigned char byte, char* text) {
        size -= blanks & if_newline[byte];
        blanks = (blanks + 1) & if_blank[byte];
        text[size++] = static_cast<char>(byte);
    }
};

// The start of a reader's unread bytes, brought into a Form a step at a time.
template <typename Form>
class Normalized {
public:
    explicit Normalized(Reader& reader) : raw_(reader.peek(capacity).substr(0, capacity)) {}

    std::string_view text() const { return {text_.data(), form_.size}; }

    bool extend() {
        const std::string_view piece = raw_.substr(used_, step);
        Form form = form_;  // A local stays in registers, where a member could alias the text.
#pragma GCC unroll 8
        for (const char byte : piece) {
            form.append(static_cast<unsigned char>(byte), text_.data());
        }
        form_ = form;
        used_ += piece.size();
        return !piece.empty();
    }

    // How many raw bytes gave the first `length` of the text, up to the last one that is never dropped.
    std::size_t raw_length(std::size_t length) const {
        auto kept_later = std::ranges::count_if(text().substr(length), std::not_fn(Form::may_drop));
        std::size_t end = used_;
        for (; kept_later > 0; --end) {
            kept_later -= Form::may_drop(raw_[end - 1]) ? 0 : 1;
        }
        return end - trailing(raw_.substr(0, end), Form::may_drop);
    }

private:
    static constexpr std::size_t capacity = Reader::max_lookahead;
    static constexpr std::size_t step = 128;

    std::string_view raw_;
    std::size_t used_ = 0;
    Form form_;
    std::array<char, capacity> text_;
};

}  // namespace checkers
