#include "judge/sandbox/helper/supervision/capture.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "judge/base/files/system_call.hpp"

namespace judge::sandbox {

namespace {

constexpr std::size_t block_size = 65536;
// Lets a program that prints much go on while we are busy, and wakes either side less often. Wider ones could
// use up an ordinary user's 64 MiB for pipes on a machine with many cores.
constexpr int wide_pipe_size = 256 << 10;

std::string_view read_block_at(int file, Bytes offset, std::size_t most) {
    static std::array<char, block_size> block;
    const ssize_t count = retry_interrupted([&] {
        return ::pread(file, block.data(), std::min(most, block.size()), static_cast<off_t>(offset.count));
    });
    return {block.data(), static_cast<std::size_t>(checked(count, "read the expected output"))};
}

}  // namespace

Capture::Capture(int destination, int likely)
    : pipe_(make_pipe()), destination_(destination), likely_(likely) {
    checked(::fcntl(readable(), F_SETFL, O_NONBLOCK), "prepare a pipe");
    // Opening /dev/stdout checks the pipe's mode, and the program may be another user.
    checked(::fchmod(readable(), 0222), "prepare a pipe");
}

std::size_t Capture::pump() {
    static std::array<char, block_size> block;
    const ssize_t count = ::read(readable(), block.data(), block.size());
    if (count < 0 && errno == EAGAIN) {
        return 0;
    }
    const auto size = static_cast<std::size_t>(checked(count, "read the program's output"));
    if (size == block.size() && !std::exchange(is_widened_, true)) {
        ::fcntl(readable(), F_SETPIPE_SZ, wide_pipe_size);  // a user's quota may refuse it
    }
    const std::string_view piece(block.data(), size);
    if (continues_likely(piece)) {
        agreed_ += Bytes{size};
    } else {
        if (agreed_ == total_ && agreed_ > Bytes{}) {
            checked(::lseek(destination_, static_cast<off_t>(agreed_.count), SEEK_SET), "store the output");
        }
        write_all(destination_, piece);
    }
    total_ += Bytes{size};
    return size;
}

bool Capture::continues_likely(std::string_view piece) const {
    return likely_ >= 0 && agreed_ == total_ && read_block_at(likely_, agreed_, piece.size()) == piece;
}

// The hole is filled only now, so that no pause tells a running program where it went wrong.
bool Capture::finish() {
    if (agreed_ == Bytes{}) {
        return false;
    }
    if (agreed_ == total_ && total_ == size_of(likely_)) {
        return true;
    }
    seek_to_start(destination_);
    for (Bytes filled; filled < agreed_;) {
        const std::string_view piece = read_block_at(likely_, filled, agreed_.count - filled.count);
        if (piece.empty()) {
            throw std::runtime_error("the test's answer changed while the program ran");
        }
        write_all(destination_, piece);
        filled += Bytes{piece.size()};
    }
    return false;
}

Descriptor sealed_input(int source) {
    Descriptor copy = memory_file();
    if (source >= 0) {
        seek_to_start(source);
        copy_rest(source, copy.get());
    }
    checked(::fcntl(copy.get(), F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL),
            "seal the input");
    // Kernels before 6.7 refuse a shared mapping of a sealed file that is open for writing.
    return open_file("/proc/self/fd/" + std::to_string(copy.get()), O_RDONLY);
}

}  // namespace judge::sandbox
