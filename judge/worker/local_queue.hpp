#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "judge/contest/queue.hpp"

namespace judge::worker {

// Both ends of a queue in one process.
class LocalQueue final : public contest::JobQueue, public contest::WorkerLink {
public:
    explicit LocalQueue(contest::QueueListener& listener) : listener_(listener) {}

    bool offer(const std::string& pool, const contest::Ticket& ticket) override;
    bool was_reachable_for(contest::Millis /*span*/) const override { return true; }

    std::optional<contest::Ticket> take(const std::string& pool, const std::stop_token& stop) override;
    void announce(const contest::WorkerStatus& status) override { listener_.hear(*this, status); }
    bool deliver(const contest::JobResult& result) override { return listener_.accept(result); }

private:
    struct Line {
        std::deque<contest::Ticket> tickets;
        std::condition_variable_any offered;
    };

    contest::QueueListener& listener_;
    std::mutex mutex_;
    std::map<std::string, Line> pools_;
};

}  // namespace judge::worker
