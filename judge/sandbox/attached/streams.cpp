#include "judge/sandbox/attached/streams.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "judge/base/files/system_call.hpp"

namespace judge::sandbox {
namespace {

constexpr char end_of_input_key = '\x04';

// It is nobody's controlling terminal. The person's own has echoed and edited the line, so this one passes
// bytes unchanged, and knows only the end of input.
Stream pseudo_terminal() {
    constexpr int flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
    constexpr std::string_view action = "make a terminal for the program";
    Stream stream;
    stream.ours = Descriptor(checked(::posix_openpt(flags | O_NONBLOCK), action));
    checked(::unlockpt(stream.ours.get()), action);
    stream.theirs = Descriptor(checked(::ioctl(stream.ours.get(), TIOCGPTPEER, flags), action));
    termios modes{};
    checked(::tcgetattr(stream.theirs.get(), &modes), action);
    modes.c_iflag = 0;
    modes.c_oflag = 0;
    modes.c_lflag = ICANON;
    std::ranges::fill(modes.c_cc, static_cast<cc_t>(_POSIX_VDISABLE));
    modes.c_cc[VEOF] = end_of_input_key;
    checked(::tcsetattr(stream.theirs.get(), TCSANOW, &modes), action);
    return stream;
}

// Opening /dev/stdin or /dev/stdout checks the pipe's mode, and the program may be another user.
Stream pipe_stream(Descriptor ours, Descriptor theirs, mode_t mode) {
    checked(::fcntl(ours.get(), F_SETFL, O_NONBLOCK), "prepare a pipe");
    checked(::fchmod(ours.get(), mode), "prepare a pipe");
    return {.ours = std::move(ours), .theirs = std::move(theirs)};
}

}  // namespace

Stream output_stream(bool as_terminal) {
    if (as_terminal) {
        return pseudo_terminal();
    }
    Pipe pipe = make_pipe();
    return pipe_stream(std::move(pipe.read_end), std::move(pipe.write_end), 0222);
}

InputFeed::InputFeed(int source, bool as_terminal) : source_(source), as_terminal_(as_terminal) {
    struct stat status{};
    checked(::fstat(source, &status), "read the input");
    if (S_ISREG(status.st_mode)) {
        ended_ = true;  // the helper gives the program a copy
    } else if (as_terminal) {
        stream_ = pseudo_terminal();
    } else {
        Pipe pipe = make_pipe();
        stream_ = pipe_stream(std::move(pipe.write_end), std::move(pipe.read_end), 0444);
    }
}

void InputFeed::take() {
    std::array<char, 65536> block{};
    const ssize_t count = ::read(source_, block.data(), block.size());
    if (count < 0 && (errno == EAGAIN || errno == EINTR)) {
        return;
    }
    // A terminal that was closed gives EIO.
    if (count == 0 || (count < 0 && errno == EIO)) {
        ended_ = true;
    } else {
        pending_.assign(block.data(), static_cast<std::size_t>(checked(count, "read the input")));
    }
    if (as_terminal_ && !pending_.ends_with('\n')) {
        pending_ += end_of_input_key;  // in the middle of a line, it only hands the line over
    } else if (ended_) {
        stream_.ours.close();
    }
}

void InputFeed::pass_on() {
    const ssize_t count = ::write(stream_.ours.get(), pending_.data(), pending_.size());
    if (count < 0 && errno == EAGAIN) {
        return;
    }
    pending_.erase(0, static_cast<std::size_t>(checked(count, "pass the input on")));
    if (ended_ && pending_.empty()) {
        // A terminal's end of input lasts for one read. A file's lasts for good, and programs count on that.
        pending_.assign(1024, end_of_input_key);
    }
}

bool InputFeed::keeps_program_waiting() const {
    int unread = 0;
    return !ended_ && ::ioctl(stream_.theirs.get(), FIONREAD, &unread) == 0 && unread == 0;
}

}  // namespace judge::sandbox
