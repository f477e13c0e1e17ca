#pragma once

#include <atomic>
#include <thread>

#include "judge/base/files/files.hpp"

namespace judge::toolchain {

// Follows a disk's free space while a compiler runs. A look afterwards is too late, since a compiler removes
// its half-written files.
class DiskWatch {
public:
    explicit DiskWatch(fs::path directory);

    // Whether it is all but full now, or was at any time since this was made.
    bool has_been_full();

private:
    Bytes look();

    fs::path directory_;
    std::atomic<bool> seen_full_ = false;
    std::jthread watcher_;
};

}  // namespace judge::toolchain
