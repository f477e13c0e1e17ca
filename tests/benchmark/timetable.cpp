#include "tests/benchmark/timetable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "judge/base/parallel.hpp"

namespace judge::benchmark {

void Timetable::run(const std::string& kind, std::size_t count, std::size_t threads,
                    const std::function<long(std::size_t)>& request) {
    parallel_for(count, threads, [&](std::size_t index) {
        const auto due = start_ + length_ * static_cast<long>(index) / static_cast<long>(count);
        std::this_thread::sleep_until(due);
        long status = 0;
        try {
            status = request(index);
        } catch (const std::exception& error) {
            fmt::print("{}: {}\n", kind, error.what());
        }
        for (const std::string& name : {kind, std::string("all")}) {
            add(name, std::chrono::steady_clock::now() - due, status);
        }
    });
}

void Timetable::add(const std::string& kind, Seconds time, long status) {
    const std::scoped_lock lock(mutex_);
    times_[kind].push_back(time);
    errors_[kind] += status < 200 || status >= 400 ? 1 : 0;
}

void Timetable::print() {
    for (auto& [kind, times] : times_) {
        std::ranges::sort(times);
        fmt::print("{:<12} {:>6} requests, {} errors; median {:.1f} ms, p99 {:.1f} ms, most {:.1f} ms\n",
                   kind, times.size(), errors_[kind], 1e3 * times[times.size() / 2].count(),
                   1e3 * times[times.size() * 99 / 100].count(), 1e3 * times.back().count());
    }
}

}  // namespace judge::benchmark
