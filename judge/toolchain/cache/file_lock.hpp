#pragma once

#include <stop_token>

#include "judge/base/files/files.hpp"

namespace judge::toolchain {

enum class LockKind { shared, exclusive };

// Locks an existing file or directory until the descriptor is closed, or its process dies. Empty if the path
// is missing, or if an exclusive lock is wanted and another holds any. A shared lock waits out an exclusive
// one, so that what is about to be removed is not taken for missing while its name is still in the way.
Descriptor try_lock(const fs::path& path, LockKind kind);

// Excludes other threads and processes, through a file that exists only meanwhile.
class NamedLock {
public:
    // Waits; throws Cancelled after a stop.
    NamedLock(fs::path path, const std::stop_token& stop);
    NamedLock(const NamedLock&) = delete;
    NamedLock& operator=(const NamedLock&) = delete;
    ~NamedLock();

private:
    fs::path path_;
    Descriptor file_;
};

}  // namespace judge::toolchain
