#include "judge/sandbox/managed/fifo.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "judge/base/files/system_call.hpp"

namespace judge::sandbox {
namespace {

// Not by its name, which a program may have given to something else.
std::string path_of_open(const Descriptor& file) {
    return "/proc/self/fd/" + std::to_string(file.get());
}

int events_of(const Descriptor& end, short wanted) {
    pollfd state{.fd = end.get(), .events = wanted, .revents = 0};
    return ::poll(&state, 1, 0) > 0 ? state.revents : 0;
}

}  // namespace

Fifo::Fifo(const fs::path& path) {
    checked(::mkfifo(path.c_str(), 0600), "make a FIFO");
    read_end_ = open_file(path, O_RDONLY | O_NONBLOCK);
    write_end_ = open_file(path, O_WRONLY | O_NONBLOCK);
    // The programs may be another user.
    checked(::fchmod(read_end_.get(), 0666), "prepare a FIFO");
    // So that a side may write much before it reads. A user's quota may refuse it.
    ::fcntl(write_end_.get(), F_SETPIPE_SZ, static_cast<int>(mebibytes(1).count));
}

Descriptor Fifo::open_end(int access) const {
    return open_file(path_of_open(read_end_), access);
}

void Fifo::wake_late_reader() const {
    open_end(O_WRONLY | O_NONBLOCK).close();
}

void Fifo::drain_if_stuck() const {
    // With no writer left, what it holds is for the one that still runs.
    if ((events_of(read_end_, POLLIN) & POLLHUP) != 0 ||
        (events_of(open_end(O_WRONLY | O_NONBLOCK), POLLOUT) & POLLOUT) != 0) {
        return;
    }
    constexpr int blocks_in_a_fifo = 16;
    std::array<char, 65536> block{};
    for (int count = 0; count < blocks_in_a_fifo && ::read(read_end_.get(), block.data(), block.size()) > 0;
         ++count) {
    }
}

}  // namespace judge::sandbox
