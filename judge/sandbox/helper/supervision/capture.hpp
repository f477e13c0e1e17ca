#pragma once

#include <cstddef>

#include "judge/base/files/descriptor.hpp"

namespace judge::sandbox {

// A program's output, passed through a pipe to a file. Writing to the file itself, the program would be
// charged for the page cache, and could not be stopped at an exact size.
class Capture {
public:
    explicit Capture(int destination);

    int program_end() const { return pipe_.write_end.get(); }
    int readable() const { return pipe_.read_end.get(); }

    // Moves some of what is waiting, without blocking, and returns how much.
    std::size_t pump();
    Bytes total() const { return total_; }
    int destination() const { return destination_; }

private:
    Pipe pipe_;
    int destination_;
    Bytes total_;
};

// A copy in memory that the program cannot change, so that it never waits for a disk. -1 gives an empty one.
Descriptor sealed_input(int source);

}  // namespace judge::sandbox
