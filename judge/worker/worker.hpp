#pragma once

#include <condition_variable>
#include <thread>

#include "judge/queue/queue.hpp"
#include "judge/worker/package_cache.hpp"

namespace judge::worker {

// Those that a submission can be in and whose compiler is on this machine.
std::vector<contest::Language> installed_languages();

// Takes tickets and delivers their results, one a slot, from its making until the context's stop.
class Worker {
public:
    // Throws JudgeError if this machine cannot judge.
    Worker(grading::JudgeContext& context, contest::WorkerLink& link, Fetch fetch, std::string name);
    // Waits for the stop, and hands back what is unfinished.
    ~Worker();

private:
    using Moment = std::chrono::steady_clock::time_point;

    void examine_machine();
    void serve();
    contest::JobResult attempt(const contest::Ticket& ticket);
    void beat();
    void announce();
    bool was_stalled_since(Moment start);
    bool make_room_after(const contest::JobResult& result);
    void recover();
    std::string trouble();
    // False if the stop came first.
    bool rest(Millis span);

    grading::JudgeContext& context_;
    contest::WorkerLink& link_;
    PackageCache packages_;

    std::mutex mutex_;
    std::condition_variable_any never_notified_;
    contest::WorkerStatus status_;
    Moment last_beat_;
    Moment last_stall_;
    std::vector<std::jthread> threads_;
};

}  // namespace judge::worker
