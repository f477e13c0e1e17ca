#include "judge/toolchain/compile/disk_watch.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace judge::toolchain {

DiskWatch::DiskWatch(fs::path directory)
    : directory_(std::move(directory)), watcher_([this](const std::stop_token& stop) {
          constexpr double most_bytes_a_second = 8e9;
          std::mutex mutex;
          std::condition_variable_any stopped;
          std::unique_lock lock(mutex);
          while (!stop.stop_requested() && !seen_full_) {
              const Seconds until_full(static_cast<double>(look().count) / most_bytes_a_second);
              stopped.wait_for(lock, stop, std::clamp(until_full, Seconds(0.001), Seconds(1)),
                               [] { return false; });
          }
      }) {}

bool DiskWatch::has_been_full() {
    look();
    return seen_full_;
}

Bytes DiskWatch::look() {
    // It takes several looks to write this much.
    constexpr Bytes last_room = mebibytes(16);
    std::error_code unknown;  // and then the room is the largest number
    const Bytes room{fs::space(directory_, unknown).available};
    if (room < last_room) {
        seen_full_ = true;
    }
    return room;
}

}  // namespace judge::toolchain
