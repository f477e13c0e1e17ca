#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "judge/queue/transport.hpp"

namespace judge::worker {

// Both ends of a queue in one process.
class LocalQueue final : public queue::JobQueue, public queue::WorkerLink {
public:
    LocalQueue(queue::QueueListener& listener, Millis lease) : listener_(listener), lease_(lease) {}

    bool offer(const std::string& pool, const queue::Ticket& ticket) override;
    bool was_reachable_for(Millis /*span*/) const override { return true; }

    std::optional<queue::Ticket> take(const std::string& pool, const std::stop_token& stop) override;
    void announce(const queue::WorkerStatus& status) override { listener_.on_heartbeat(*this, status); }
    bool deliver(const queue::JobResult& result) override { return listener_.accept(result); }

private:
    struct PoolQueue {
        std::deque<std::pair<queue::Ticket, std::chrono::steady_clock::time_point>>
            tickets;  // with their expiry
        std::condition_variable_any offered;
    };

    queue::QueueListener& listener_;
    Millis lease_;
    std::mutex mutex_;
    std::map<std::string, PoolQueue> pools_;
};

}  // namespace judge::worker
