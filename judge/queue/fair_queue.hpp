#pragma once

#include <set>
#include <unordered_map>

#include "judge/queue/job_source.hpp"

namespace judge::queue {

struct Waiting {
    const JobSource* source = nullptr;
    std::shared_ptr<Task> task{};
    Time since{};
    std::uint64_t turn = 0;
    std::uint64_t arrival = 0;
    int failures = 0;

    bool operator<(const Waiting& other) const {
        return std::tie(task->info.priority, turn, arrival) <
               std::tie(other.task->info.priority, other.turn, other.arrival);
    }
};

// Fairness keys take turns: a task gets the turn after its key's last, or the present turn if that is later.
// However many tasks one key has queued, another's new task waits for at most one of them.
class FairQueue {
public:
    void add(Waiting waiting);
    // In the place that it had.
    void put_back(Waiting waiting);
    // The first that needs no language, or one of these. `is_due` answers for all of a source's tasks of one
    // priority.
    std::optional<Waiting> take(const std::map<std::string, std::string>& toolchains,
                                const std::function<bool(const Task&)>& is_due);

    void for_each(const std::function<void(const Waiting&)>& look) const;

private:
    // By priority and language, and then by source.
    std::map<std::pair<Priority, std::string>, std::map<const JobSource*, std::set<Waiting>>> queues_;
    std::unordered_map<std::string, std::uint64_t> next_turns_;
    std::uint64_t turn_ = 0;
    std::uint64_t arrivals_ = 0;
};

}  // namespace judge::queue
