#include "detail/reader.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>

namespace checkers {
namespace {

std::size_t read_some(int fd, char* destination, std::size_t size) {
    while (true) {
        const ssize_t count = ::read(fd, destination, size);
        if (count >= 0) {
            return static_cast<std::size_t>(count);
        }
        if (errno == EAGAIN) {
            pollfd readable{.fd = fd, .events = POLLIN, .revents = 0};
            if (::poll(&readable, 1, -1) >= 0) {
                continue;
            }
        }
        if (errno != EINTR) {
            throw std::system_error(errno, std::generic_category(), "cannot read the answer or the output");
        }
    }
}

}  // namespace

void Reader::drop_prefix(std::size_t count) {
    end_ -= count;
    std::memmove(buffer_.data(), buffer_.data() + count, end_);
}

Location Reader::marked_place() {
    peek(Location::context);
    return saved_mark_ ? *saved_mark_ : place_of_mark();
}

std::optional<std::string_view> Reader::since(std::uint64_t earlier) const {
    if (earlier < start_.offset || earlier + history < offset()) {
        return std::nullopt;
    }
    return std::string_view(buffer_.data(), end_).substr(earlier - start_.offset);
}

bool Reader::rewind(std::uint64_t earlier) {
    if (!since(earlier)) {
        return false;
    }
    cursor_ = earlier - start_.offset;
    return true;
}

void Reader::fill(std::size_t wanted) {
    static_assert(history + max_lookahead + read_size <= sizeof buffer_);
    while (end_ - cursor_ < wanted && !exhausted_) {
        if (buffer_.size() - end_ < read_size) {
            slide();
        }
        const std::size_t count = read_some(fd_, buffer_.data() + end_, read_size);
        if (listener_) {
            listener_({buffer_.data() + end_, count});
        }
        end_ += count;
        exhausted_ = count == 0;
    }
}

void Reader::slide() {
    // Dropping whole cache lines keeps the kernel's copies aligned.
    const std::size_t dropped = (cursor_ - history) / 64 * 64;
    if (!saved_mark_ && mark_ < start_.offset + dropped + Location::context) {
        saved_mark_ = place_of_mark();
    }
    start_ = start_.after({buffer_.data(), dropped});
    cursor_ -= dropped;
    end_ -= dropped;
    std::memmove(buffer_.data(), buffer_.data() + dropped, end_);
}

Location Reader::place_of_mark() const {
    const std::string_view window(buffer_.data(), end_);
    const std::size_t index = mark_ - start_.offset;
    const std::size_t before = std::min(index, Location::context);
    return {
        .position = start_.after(window.substr(0, index)),
        .before = std::string(window.substr(index - before, before)),
        .after = std::string(window.substr(index, Location::context)),
    };
}

}  // namespace checkers
