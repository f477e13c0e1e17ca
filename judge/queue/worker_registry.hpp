#pragma once

#include <functional>
#include <mutex>

#include "judge/queue/queue_report.hpp"
#include "judge/queue/transport.hpp"

namespace judge::queue {

// Workers that are reached the same way and have the same languages.
struct WorkerPool {
    JobQueue* transport = nullptr;
    std::string name{};

    auto operator<=>(const WorkerPool&) const = default;
};

struct PoolCapacity {
    std::map<std::string, std::string> toolchains{};
    std::size_t slots = 0;
};

// The workers that have sent a heartbeat. Thread-safe.
class WorkerRegistry {
public:
    using OnJoin = std::function<void(const WorkerStatus&)>;

    enum class Heartbeat {
        ignored,  // its worker has left
        routine,
        changes_capacity,
    };

    struct Identity {
        std::string name;
        bool has_left = false;
    };

    // A worker counts as absent after `timeout` without a heartbeat. `on_join` is called with no lock held.
    explicit WorkerRegistry(Millis timeout, OnJoin on_join = {})
        : timeout_(timeout), on_join_(std::move(on_join)) {}

    Heartbeat on_heartbeat(JobQueue& transport, const WorkerStatus& status);
    void count_job(const std::string& worker_id);
    void forget_long_absent();

    // Of the workers that are present and take jobs.
    std::map<WorkerPool, PoolCapacity> capacity() const;
    std::optional<Identity> find(const std::string& worker_id) const;
    // Those that are present first, and then by name.
    std::vector<WorkerReport> report() const;
    Millis timeout() const { return timeout_; }

private:
    struct KnownWorker {
        WorkerReport report;
        WorkerPool pool;
        std::chrono::steady_clock::time_point last_heartbeat;
    };

    bool is_present(const KnownWorker& worker) const;

    const Millis timeout_;
    const OnJoin on_join_;
    mutable std::mutex mutex_;
    std::map<std::string, KnownWorker> workers_;
};

}  // namespace judge::queue
