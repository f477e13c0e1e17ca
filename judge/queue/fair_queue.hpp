#pragma once

#include <set>
#include <unordered_map>

#include "judge/queue/job_source.hpp"

namespace judge::queue {

// Sources that have one share of the workers between them, such as those of one contest.
using Share = std::uint64_t;

struct Waiting {
    const JobSource* source = nullptr;
    Share share = 0;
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

// At each priority the shares take turns, however many keys each has.
//
// Within a share, fairness keys take turns: a task gets the turn after its key's last, or the present turn if
// that is later. However many tasks one key has queued, another's new task waits for at most one of them.
class FairQueue {
public:
    void add(Waiting waiting);
    // In the place that it had.
    void put_back(Waiting waiting);
    // The first that needs no language, or one of these. `is_due` answers for all of a source's tasks of one
    // priority.
    std::optional<Waiting> take(const std::map<std::string, std::string>& toolchains,
                                const std::function<bool(const Task&)>& is_due);

    void remove(Share share);

    void for_each(const std::function<void(const Waiting&)>& look) const;

private:
    struct Turns {
        std::unordered_map<std::string, std::uint64_t> next{};  // by fairness key
        std::uint64_t present = 0;
        std::uint64_t last_taken = 0;
    };

    // By priority and language, and then by source.
    std::map<std::pair<Priority, std::string>, std::map<const JobSource*, std::set<Waiting>>> queues_;
    std::map<std::pair<Share, Priority>, Turns> turns_;
    std::uint64_t taken_ = 0;
    std::uint64_t arrivals_ = 0;
};

}  // namespace judge::queue
