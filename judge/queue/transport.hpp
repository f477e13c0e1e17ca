#pragma once

#include <stop_token>

#include "judge/queue/job.hpp"
#include "judge/queue/worker_status.hpp"

// The job queue between a server and its workers, in one process or through a broker. It only carries
// messages, and may lose or repeat any: the server's Dispatcher makes up for that.
namespace judge::queue {

// A ticket that nobody has taken by then is dropped. Or a worker could go on doing lapsed ones for ever.
constexpr Millis ticket_life(Millis lease) {
    return lease * 3 / 4;
}

// Why a queue carries nothing for now.
struct Outage {
    std::string cause{};
    bool is_refusal = false;  // waiting will not end it
};

class JobQueue {
public:
    virtual ~JobQueue() = default;

    // For any one worker of the pool. False if it could not be sent.
    virtual bool offer(const std::string& pool, const Ticket& ticket) = 0;
    // Whether workers could have been heard all through this much of the past.
    virtual bool was_reachable_for(Millis span) const = 0;
    virtual std::optional<Outage> outage() const { return std::nullopt; }
};

// What a queue tells its server, from any thread.
class QueueListener {
public:
    virtual ~QueueListener() = default;

    virtual void on_heartbeat(JobQueue& queue, const WorkerStatus& status) = 0;
    // False if it could not be stored, and must be sent again.
    virtual bool accept(const JobResult& result) = 0;
};

// A worker's end, for all its threads.
class WorkerLink {
public:
    virtual ~WorkerLink() = default;

    // Waits up to a second.
    virtual std::optional<Ticket> take(const std::string& pool, const std::stop_token& stop) = 0;
    virtual void announce(const WorkerStatus& status) = 0;
    // True once the server has dealt with it.
    virtual bool deliver(const JobResult& result) = 0;
};

}  // namespace judge::queue
