#include "judge/base/files/descriptor.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "judge/base/files/system_call.hpp"

namespace judge {

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    if (this != &other) {
        close();
        fd_ = std::exchange(other.fd_, -1);
    }
    return *this;
}

void Descriptor::close() noexcept {
    if (fd_ >= 0) {
        // The caller may still want to know why the last call on this descriptor failed.
        const int reason = errno;
        ::close(std::exchange(fd_, -1));
        errno = reason;
    }
}

Descriptor try_open_at(int directory, const std::string& path, int flags, mode_t mode) {
    return Descriptor(
        retry_interrupted([&] { return ::openat(directory, path.c_str(), flags | O_CLOEXEC, mode); }));
}

Descriptor open_file(const std::string& path, int flags, mode_t mode) {
    Descriptor file = try_open_at(AT_FDCWD, path, flags, mode);
    if (!file) {
        throw_errno("open " + path);
    }
    return file;
}

Descriptor memory_file(std::string_view content) {
    Descriptor file(checked(::memfd_create("judge", MFD_CLOEXEC | MFD_ALLOW_SEALING), "make a memory file"));
    if (!content.empty()) {
        write_all(file.get(), content);
        seek_to_start(file.get());
    }
    return file;
}

Pipe make_pipe() {
    std::array<int, 2> ends{};
    checked(::pipe2(ends.data(), O_CLOEXEC), "make a pipe");
    return {.read_end = Descriptor(ends[0]), .write_end = Descriptor(ends[1])};
}

std::size_t read_some(int fd, std::span<char> buffer) {
    const ssize_t count = retry_interrupted([&] { return ::read(fd, buffer.data(), buffer.size()); });
    return static_cast<std::size_t>(checked(count, "read a file"));
}

std::string read_up_to(int fd, Bytes most) {
    std::string content;
    std::array<char, 16384> block;
    while (content.size() < most.count) {
        const std::size_t wanted = std::min<std::uint64_t>(block.size(), most.count - content.size());
        const std::size_t count = read_some(fd, std::span(block).first(wanted));
        if (count == 0) {
            break;
        }
        content.append(block.data(), count);
    }
    return content;
}

std::string read_range(int fd, Bytes offset, Bytes most) {
    std::string content(most.count, '\0');
    const ssize_t count = retry_interrupted(
        [&] { return ::pread(fd, content.data(), content.size(), static_cast<off_t>(offset.count)); });
    content.resize(static_cast<std::size_t>(checked(count, "read a file")));
    return content;
}

void write_all(int fd, std::string_view data) {
    while (!data.empty()) {
        const ssize_t count = retry_interrupted([&] { return ::write(fd, data.data(), data.size()); });
        data.remove_prefix(static_cast<std::size_t>(checked(count, "write a file")));
    }
}

void copy_rest(int from, int to) {
    const auto send = [&] { return ::sendfile(to, from, nullptr, mebibytes(1024).count); };
    ssize_t sent = 0;
    do {
        sent = retry_interrupted(send);
    } while (sent > 0);
    if (sent == 0) {
        return;
    }
    if (errno != EINVAL) {
        throw_errno("copy a file");
    }
    // Not every file system can send.
    for (std::string block; !(block = read_up_to(from, kibibytes(64))).empty();) {
        write_all(to, block);
    }
}

void seek_to_start(int fd) {
    checked(::lseek(fd, 0, SEEK_SET), "rewind a file");
}

Bytes size_of(int fd) {
    struct stat status{};
    checked(::fstat(fd, &status), "measure a file");
    return {static_cast<std::uint64_t>(status.st_size)};
}

}  // namespace judge
