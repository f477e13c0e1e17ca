#include "judge/sandbox/helper/supervision/capture.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "judge/base/files/system_call.hpp"

namespace judge::sandbox {

Capture::Capture(int destination) : pipe_(make_pipe()), destination_(destination) {
    checked(::fcntl(readable(), F_SETFL, O_NONBLOCK), "prepare a pipe");
    // Opening /dev/stdout checks the pipe's mode, and the program may be another user.
    checked(::fchmod(readable(), 0222), "prepare a pipe");
}

std::size_t Capture::pump() {
    static std::array<char, 65536> block;
    const ssize_t count = ::read(readable(), block.data(), block.size());
    if (count < 0 && errno == EAGAIN) {
        return 0;
    }
    const auto size = static_cast<std::size_t>(checked(count, "read the program's output"));
    write_all(destination_, {block.data(), size});
    total_ += Bytes{size};
    return size;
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
