#pragma once

#include <array>

#include "judge/queue/job.hpp"

namespace judge::contest {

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

// Since the server started.
struct QueueCounters {
    Histogram waiting_time;     // of a submission, until it is offered
    Histogram verdict_latency;  // until its verdict is on the disk
    std::uint64_t results = 0;
    std::uint64_t failed_attempts = 0;
    std::uint64_t judge_errors = 0;
    std::uint64_t fenced_results = 0;
};

struct WorkerReport {
    WorkerStatus status{};
    bool present = true;
    Time heard{};
    std::uint64_t jobs_done = 0;
};

struct QueueReport {
    // By kind: "submission", "rejudge", "trial", "prepare", "language", "preflight".
    std::map<std::string, std::size_t> waiting{};
    std::size_t running = 0;
    Millis longest_wait{};                          // of a submission
    std::map<std::string, std::size_t> stranded{};  // by language, jobs that no worker can take
    std::vector<WorkerReport> workers{};
    QueueCounters counters{};
};

}  // namespace judge::contest
