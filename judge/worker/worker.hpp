#pragma once

#include <condition_variable>
#include <thread>

#include "judge/queue/transport.hpp"
#include "judge/worker/jobs.hpp"

// A worker does the queue's jobs, in the server's process or on another machine. It knows no contest.
//
// A Worker takes tickets from a WorkerLink, which is a LocalQueue or a connection to NATS, and sends
// heartbeats to keep their leases. Each kind of job has a handler in jobs.cpp. The PackageCache fetches the
// packages and sources that jobs name, and keeps a Grader for each problem.
namespace judge::worker {

// Those that a submission can be in and whose compiler is on this machine.
std::vector<SubmissionLanguage> installed_languages();

// Takes tickets and delivers their results, one a slot, from its making until the context's stop.
class Worker {
public:
    // Throws JudgeError if this machine cannot judge.
    Worker(grading::JudgeContext& context, queue::WorkerLink& link, ServerFiles server, std::string name);
    // Waits for the stop, and hands back what is unfinished.
    ~Worker();

private:
    using Moment = std::chrono::steady_clock::time_point;

    void examine_machine();
    void serve();
    queue::JobResult attempt(const queue::Ticket& ticket);
    void send_heartbeats();
    void announce();
    bool was_stalled_since(Moment start);
    bool make_room_after(const Attempt& failed);
    void recover();
    std::string trouble();
    // False if the stop came first.
    bool sleep_for(Millis span);

    grading::JudgeContext& context_;
    queue::WorkerLink& link_;
    PackageCache packages_;

    std::mutex mutex_;
    std::condition_variable_any never_notified_;
    queue::WorkerStatus status_;
    Moment last_heartbeat_;
    Moment last_stall_;
    std::vector<std::jthread> threads_;
};

}  // namespace judge::worker
