#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "judge/queue/queue.hpp"

namespace judge::worker {

// Both ends of a queue in one process.
class LocalQueue final : public contest::JobQueue, public contest::WorkerLink {
public:
    LocalQueue(contest::QueueListener& listener, Millis lease) : listener_(listener), lease_(lease) {}

    bool offer(const std::string& pool, const contest::Ticket& ticket) override;
    bool was_reachable_for(Millis /*span*/) const override { return true; }

    std::optional<contest::Ticket> take(const std::string& pool, const std::stop_token& stop) override;
    void announce(const contest::WorkerStatus& status) override { listener_.on_heartbeat(*this, status); }
    bool deliver(const contest::JobResult& result) override { return listener_.accept(result); }

private:
    struct Line {
        std::deque<std::pair<contest::Ticket, std::chrono::steady_clock::time_point>>
            tickets;  // with their expiry
        std::condition_variable_any offered;
    };

    contest::QueueListener& listener_;
    Millis lease_;
    std::mutex mutex_;
    std::map<std::string, Line> pools_;
};

}  // namespace judge::worker
