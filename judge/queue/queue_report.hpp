#pragma once

#include <array>

#include "judge/base/units.hpp"
#include "judge/queue/worker_status.hpp"

namespace judge::queue {

struct Histogram {
    static constexpr std::array<double, 12> bounds_seconds{0.01, 0.05, 0.1, 0.25, 0.5, 1,
                                                           2.5,  5,    15,  60,   300, 1800};

    void add(Seconds time) {
        for (std::size_t bound = 0; bound < within.size(); ++bound) {
            within.at(bound) += time.count() <= bounds_seconds.at(bound) ? 1U : 0U;
        }
        ++count;
        sum += time;
    }

    std::array<std::uint64_t, bounds_seconds.size()> within{};
    std::uint64_t count = 0;
    Seconds sum{};
};

struct CategoryCounters {
    Histogram waiting_time;      // until a task is offered
    Histogram latency;           // until its result is recorded
    std::uint64_t given_up = 0;  // after too many failures
};

// Since the server started.
struct QueueCounters {
    std::map<std::string, CategoryCounters> categories;
    std::uint64_t results = 0;
    std::uint64_t failed_attempts = 0;
    std::uint64_t fenced_results = 0;
};

struct WorkerReport {
    WorkerStatus status{};
    bool present = true;
    Time heard{};
    std::uint64_t jobs_done = 0;
};

struct QueueReport {
    std::map<std::string, std::size_t> waiting{};  // by category, as is the next
    std::map<std::string, Millis> longest_waits{};
    std::size_t running = 0;
    std::map<std::string, std::size_t> stranded{};  // by language, jobs that no worker can take
    std::vector<WorkerReport> workers{};
    QueueCounters counters{};

    Millis longest_wait(const std::string& category) const {
        const auto found = longest_waits.find(category);
        return found != longest_waits.end() ? found->second : Millis(0);
    }
};

}  // namespace judge::queue
