#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>

#include "judge/queue/fair_queue.hpp"
#include "judge/queue/worker_registry.hpp"

namespace judge::queue {

constexpr int most_failures = 3;

// Leases the sources' tasks to workers.
//
// It offers no more tickets than there are free slots, so the order is decided here and not in the transport.
// Each ticket is a lease, kept alive by its worker's heartbeats. When one lapses the task is offered again as
// a new attempt, and only the present attempt's result counts.
class Dispatcher final : public QueueListener {
public:
    // The registry must outlive it. A lease lasts as long as the registry's timeout.
    explicit Dispatcher(WorkerRegistry& workers);

    // Takes these sources' tasks, as one share, until the handle is dropped. Their results then count no
    // more.
    [[nodiscard]] std::shared_ptr<void> attach(const std::vector<JobSource*>& sources);

    // Offers tickets until the handle is dropped, which must happen before any transport is.
    [[nodiscard]] std::jthread start();

    void on_heartbeat(JobQueue& transport, const WorkerStatus& status) override;
    bool accept(const JobResult& result) override;

    QueueReport report() const;
    // Whether the task is waiting or leased.
    bool has(const JobSource& source, const TaskInfo& task) const;
    bool has_tasks_of(const JobSource& source) const;

private:
    using Moment = std::chrono::steady_clock::time_point;

    struct Lease {
        Waiting waiting;
        WorkerPool pool;
        Moment renewed;
        std::string worker_id{};  // empty until one has taken it
        bool closing = false;     // its result is being recorded
    };
    struct Offer {
        WorkerPool pool;
        Ticket ticket;
    };

    void run(const std::stop_token& stop);
    void update(const JobSource& source, Share share, const SourceUpdate& change);
    void detach(const std::vector<JobSource*>& sources, Share share);
    std::vector<JobResult> lapsed_leases();
    std::vector<Offer> choose_offers();
    void close(const Lease& lease, const JobResult& result);

    // These need the mutex held.
    std::optional<Ticket> lease_next(const WorkerPool& pool, const PoolCapacity& capacity);
    void take_back(const std::string& attempt);
    void forget(const Waiting& waiting);
    void wake();

    WorkerRegistry& workers_;
    const std::string run_id_;

    mutable std::mutex mutex_;
    std::condition_variable_any wake_;
    std::condition_variable recorded_;
    bool has_changed_ = true;
    Moment last_poll_ = std::chrono::steady_clock::now();
    std::map<const JobSource*, std::set<std::string>>
        known_;  // the names of those waiting, blocked or leased
    FairQueue queue_;
    std::map<const JobSource*, std::vector<Waiting>> blocked_;
    std::map<std::string, Lease> leases_;
    std::uint64_t attempts_ = 0;
    QueueCounters counters_;
    std::atomic<Share> shares_ = 0;
};

}  // namespace judge::queue
