#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "judge/base/units.hpp"

namespace judge::benchmark {

// Requests go out on a timetable whatever the server does, and each is timed from when it was due.
class Timetable {
public:
    explicit Timetable(std::chrono::seconds length) : length_(length) {}

    // Spread evenly over its length. `request` returns the status.
    void run(const std::string& kind, std::size_t count, std::size_t threads,
             const std::function<long(std::size_t)>& request);
    // Of one that is not on the timetable, and so does not count among them all.
    void add(const std::string& kind, Seconds time, long status);
    void print();

private:
    std::chrono::microseconds length_;
    std::chrono::steady_clock::time_point start_ =
        std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
    std::mutex mutex_;
    std::map<std::string, std::vector<Seconds>> times_;
    std::map<std::string, int> errors_;
};

}  // namespace judge::benchmark
