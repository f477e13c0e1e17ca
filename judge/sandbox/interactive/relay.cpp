#include "judge/sandbox/interactive/relay.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "judge/base/files/system_call.hpp"

namespace judge::sandbox {
namespace {

bool is_ready(int fd, short event) {
    pollfd state{.fd = fd, .events = event, .revents = 0};
    return ::poll(&state, 1, 0) > 0;
}

}  // namespace

Relay::Relay(Pipe source, const Descriptor& destination, std::optional<Bytes> most_held, Listener listener)
    : source_(std::move(source)),
      destination_(destination),
      most_held_(most_held),
      listener_(std::move(listener)) {
    checked(::fcntl(readable(), F_SETFL, O_NONBLOCK), "prepare a pipe");
    checked(::fcntl(destination_.get(), F_SETFL, O_NONBLOCK), "prepare a pipe");
}

bool Relay::pump() {
    std::array<char, 65536> block;
    const ssize_t taken =
        readable() < 0 ? 0 : std::max<ssize_t>(::read(readable(), block.data(), block.size()), 0);
    if (listener_ && taken > 0) {
        listener_({block.data(), static_cast<std::size_t>(taken)});
    }
    held_.insert(held_.end(), block.begin(), block.begin() + taken);
    total_ += Bytes{static_cast<std::uint64_t>(taken)};
    if (!is_ready(writable(), POLLOUT)) {
        return taken > 0;
    }
    const std::size_t size = std::min(held_.size(), block.size());
    std::copy_n(held_.begin(), size, block.begin());
    const ssize_t passed = std::max<ssize_t>(::write(writable(), block.data(), size), 0);
    held_.erase(held_.begin(), held_.begin() + passed);
    return taken + passed > 0;
}

bool Relay::is_drained() const {
    return held_.empty() && !is_ready(readable(), POLLIN);
}

}  // namespace judge::sandbox
