#pragma once

#include <mutex>
#include <shared_mutex>

namespace judge::contest {

// A shared mutex whose writer is not overtaken by later readers. With std::shared_mutex alone, readers that
// overlap could keep a writer out for ever. A thread must not lock it twice, even to read.
class ReadWriteLock {
public:
    void lock() {
        const std::scoped_lock turn(entrance_);
        shared_.lock();
    }
    void unlock() { shared_.unlock(); }

    void lock_shared() {
        const std::scoped_lock turn(entrance_);
        shared_.lock_shared();
    }
    void unlock_shared() { shared_.unlock_shared(); }

private:
    std::mutex entrance_;
    std::shared_mutex shared_;
};

}  // namespace judge::contest
