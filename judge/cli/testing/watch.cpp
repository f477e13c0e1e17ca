#include "judge/cli/testing/watch.hpp"

#include <sys/stat.h>

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace judge::cli {
namespace {

// Polling by name sees a save by renaming, and also works on shared folders that send no events.
std::string fingerprint_of(const std::vector<fs::path>& files) {
    std::string text;
    for (const fs::path& file : files) {
        if (struct stat status{}; ::stat(file.c_str(), &status) == 0) {
            text += fmt::format("{} {} {} {}.{}\n", file.native(), status.st_ino, status.st_size,
                                status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
        }
    }
    return text;
}

void rest_unless_stopped(Seconds time, const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
}

}  // namespace

void repeat_on_change(const std::function<std::vector<fs::path>()>& files, const std::function<void()>& work,
                      const std::stop_token& stop) {
    // Taken before the work, so that a save during it is not lost.
    std::string worked_on = fingerprint_of(files());
    std::string last_seen = worked_on;
    work();
    while (!stop.stop_requested()) {
        const auto start = std::chrono::steady_clock::now();
        const std::string seen = fingerprint_of(files());
        const Seconds cost = std::chrono::steady_clock::now() - start;
        // A save has several steps, and is over when two looks agree.
        if (seen != worked_on && seen == last_seen) {
            worked_on = seen;
            work();
        }
        last_seen = seen;
        rest_unless_stopped(seen == worked_on ? std::max(Seconds(0.1), 20 * cost) : Seconds(0.05), stop);
    }
}

}  // namespace judge::cli
