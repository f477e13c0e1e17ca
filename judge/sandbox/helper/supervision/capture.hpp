#pragma once

#include <cstddef>
#include <string_view>

#include "judge/base/files/descriptor.hpp"

namespace judge::sandbox {

// A program's output, passed through a pipe to a file. Writing to the file itself, the program would be
// charged for the page cache, and could not be stopped at an exact size.
class Capture {
public:
    // What agrees with the start of the file `likely` is only counted, until `finish`.
    explicit Capture(int destination, int likely = -1);

    int program_end() const { return pipe_.write_end.get(); }
    int readable() const { return pipe_.read_end.get(); }

    // Moves some of what is waiting, without blocking, and returns how much.
    std::size_t pump();
    // True if the output was exactly the likely file, and the destination is empty. Otherwise it completes
    // the destination.
    bool finish();
    Bytes total() const { return total_; }
    int destination() const { return destination_; }

private:
    bool continues_likely(std::string_view piece) const;

    Pipe pipe_;
    int destination_;
    int likely_;
    Bytes total_;
    Bytes agreed_;  // the start of the output, which is a hole in the destination
    bool is_widened_ = false;
};

// A copy in memory that the program cannot change, so that it never waits for a disk. -1 gives an empty one.
Descriptor sealed_input(int source);

}  // namespace judge::sandbox
