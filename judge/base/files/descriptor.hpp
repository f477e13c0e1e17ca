#pragma once

#include <sys/types.h>

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "judge/base/units.hpp"

namespace judge {

// Owns a file descriptor. Every one that this file opens is closed on exec.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int fd) : fd_(fd) {}
    Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor() { close(); }

    int get() const { return fd_; }
    explicit operator bool() const { return fd_ >= 0; }
    void close() noexcept;

private:
    int fd_ = -1;
};

struct Pipe {
    Descriptor read_end;
    Descriptor write_end;
};

Descriptor open_file(const std::string& path, int flags, mode_t mode = 0);
// Empty on failure, with the reason in errno.
Descriptor try_open_at(int directory, const std::string& path, int flags, mode_t mode = 0);
Descriptor memory_file(std::string_view content = {});
Pipe make_pipe();

// Returns 0 only at the end of the file.
std::size_t read_some(int fd, std::span<char> buffer);
// From the current position to the end, but no more than `most`.
std::string read_up_to(int fd, Bytes most);
// Leaves the position alone.
std::string read_range(int fd, Bytes offset, Bytes most);
void write_all(int fd, std::string_view data);
// From the current position to the end.
void copy_rest(int from, int to);
void seek_to_start(int fd);
Bytes size_of(int fd);

}  // namespace judge
