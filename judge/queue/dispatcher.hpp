#pragma once

#include <condition_variable>
#include <thread>

#include "judge/contest/contest.hpp"
#include "judge/contest/rules/sample_runs.hpp"
#include "judge/queue/fair_queue.hpp"
#include "judge/queue/queue.hpp"
#include "judge/queue/queue_report.hpp"

namespace judge::contest {

constexpr int most_failures = 3;

// Hands jobs to workers and records their results.
//
// It offers no more tickets than there are free slots, so the order is decided here and not in the queue.
// Each ticket is a lease, kept alive by its worker's statuses. When one lapses the job is offered again as a
// new attempt, and only the present attempt's result counts.
class Dispatcher final : public QueueListener {
public:
    explicit Dispatcher(Contest& contest);

    // Offers tickets until the handle is dropped, which must happen before any queue is.
    [[nodiscard]] std::jthread start();

    // Called with the team's id. Set it before starting.
    void on_sample_run_done(std::function<void(const std::string&)> tell) {
        on_sample_run_done_ = std::move(tell);
    }
    Number try_on_samples(const Viewer& viewer, SubmissionRequest entry);
    const SampleRuns& sample_runs() const { return sample_runs_; }
    // The archive of a submission or a trial.
    std::optional<std::string> source(const std::string& hash) const;

    void on_heartbeat(JobQueue& queue, const WorkerStatus& status) override;
    bool accept(const JobResult& result) override;

    QueueReport report() const;
    bool has(const Job& job) const;

private:
    using Moment = std::chrono::steady_clock::time_point;
    using Pool = std::pair<JobQueue*, std::string>;

    struct Lease {
        Waiting waiting;
        Pool pool;
        std::string revision;
        Moment renewed;
        Time started;
        std::string worker_id{};  // empty until one has taken it
        bool closing = false;     // its result is being stored
    };
    struct KnownWorker {
        WorkerReport report;
        Pool pool;
        Moment heard;
    };
    struct Offer {
        Pool pool;
        Ticket ticket;
    };

    void run(const std::stop_token& stop);
    void add(const Job& job);
    std::vector<JobResult> lapsed_leases();
    std::vector<Offer> choose_offers();
    std::optional<Offer> next_offer(const KnownWorker& worker, const View& view);
    std::optional<Ticket> ticket_for(const View& view, const Job& job, const ContestProblem*& problem) const;
    void take_back(const std::string& attempt);
    void store(const Lease& lease, const JobResult& result);
    void close(const Lease& lease, const JobResult& result);
    bool is_present(const KnownWorker& worker) const;

    Contest& contest_;
    SampleRuns sample_runs_;
    std::function<void(const std::string&)> on_sample_run_done_ = [](const std::string&) {};
    Millis lease_timeout_;
    std::string run_id_;

    mutable std::mutex mutex_;
    std::condition_variable_any wake_;
    bool has_news_ = true;
    Moment last_poll_ = std::chrono::steady_clock::now();
    std::set<Job> known_;  // waiting, held or leased
    FairQueue queue_;
    std::vector<Waiting> held_;  // until their problem has a time limit
    std::map<std::string, Lease> leases_;
    std::map<std::string, KnownWorker> workers_;
    std::uint64_t attempts_ = 0;
    QueueCounters counters_;
    std::shared_ptr<void> listening_;
};

}  // namespace judge::contest
