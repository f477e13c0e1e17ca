#include "judge/toolchain/cache/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <chrono>
#include <thread>

#include "judge/base/diagnostic.hpp"
#include "judge/base/files/system_call.hpp"

namespace judge::toolchain {
namespace {

bool lock_under_name(const Descriptor& file, const fs::path& path, LockKind kind) {
    const int operation = kind == LockKind::shared ? LOCK_SH : LOCK_EX | LOCK_NB;
    if (retry_interrupted([&] { return ::flock(file.get(), operation); }) != 0) {
        if (errno != EWOULDBLOCK) {
            throw_errno("lock " + path.native());
        }
        return false;
    }
    // The last holder may have removed it between our opening and our locking.
    struct stat opened{};
    struct stat named{};
    return ::fstat(file.get(), &opened) == 0 && ::stat(path.c_str(), &named) == 0 &&
           opened.st_ino == named.st_ino;
}

}  // namespace

Descriptor try_lock(const fs::path& path, LockKind kind) {
    Descriptor file = try_open_at(AT_FDCWD, path, O_RDONLY);
    return file && lock_under_name(file, path, kind) ? std::move(file) : Descriptor();
}

NamedLock::NamedLock(fs::path path, const std::stop_token& stop) : path_(std::move(path)) {
    while (!lock_under_name(file_ = open_file(path_, O_RDWR | O_CREAT, 0600), path_, LockKind::exclusive)) {
        if (stop.stop_requested()) {
            throw Cancelled{};
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

NamedLock::~NamedLock() {
    ::unlink(path_.c_str());
}

}  // namespace judge::toolchain
