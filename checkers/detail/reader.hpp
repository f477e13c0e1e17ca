#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "bytes.hpp"
#include "position.hpp"

namespace checkers {

// A window that slides over a descriptor without seeking. It keeps a little of what is behind the cursor, so
// that the work of describing a difference is done only once there is one.
class Reader {
public:
    static constexpr std::size_t history = 4096;
    static constexpr std::size_t max_lookahead = 4096;
    static constexpr std::size_t read_size = 65536;

    using Listener = std::function<void(std::string_view)>;

    explicit Reader(int fd) : fd_(fd) {}

    // The unread bytes at hand: at least `wanted` (up to max_lookahead), unless the file ends sooner.
    std::string_view peek(std::size_t wanted = 1) {
        if (end_ - cursor_ < wanted) {
            fill(wanted);
        }
        return {buffer_.data() + cursor_, end_ - cursor_};
    }
    void advance(std::size_t count) { cursor_ += count; }
    bool at_end() { return peek().empty(); }
    std::uint64_t offset() const { return start_.offset + cursor_; }

    template <typename Class>
    bool next_is(Class belongs) {
        return !at_end() && belongs(buffer_[cursor_]);
    }

    // Passes a run of bytes of the class, handing it to `sink` in pieces.
    template <typename Class, typename Sink>
    void take(Class belongs, Sink sink) {
        while (next_is(belongs)) {
            const std::string_view text = peek();
            const std::size_t length = leading(text, belongs);
            sink(text.substr(0, length));
            advance(length);
        }
    }

    template <typename Class>
    void skip(Class belongs) {
        take(belongs, [](std::string_view) {});
    }

    // Makes the cursor the start of the file. Only for use before anything else is read.
    void drop_prefix(std::size_t count);

    // Marking costs next to nothing, and the place stays known however far the cursor moves on.
    void mark() {
        mark_ = offset();
        saved_mark_.reset();
    }
    Location marked_place();

    // The bytes at hand from an earlier offset on; nothing if that is more than `history` back.
    std::optional<std::string_view> since(std::uint64_t earlier) const;
    bool rewind(std::uint64_t earlier);

    // The listener sees every byte read from now on.
    void listen(Listener listener) { listener_ = std::move(listener); }

private:
    void fill(std::size_t wanted);
    void slide();
    Location place_of_mark() const;

    int fd_;
    bool exhausted_ = false;
    Position start_;  // Of the buffer's first byte.
    std::size_t cursor_ = 0;
    std::size_t end_ = 0;
    std::uint64_t mark_ = 0;
    std::optional<Location> saved_mark_;  // Set once the window leaves the mark behind.
    Listener listener_;
    std::array<char, 4 * history + read_size> buffer_;  // Not zeroed: that would outweigh a small check.
};

}  // namespace checkers
