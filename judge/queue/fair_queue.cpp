#include "judge/queue/fair_queue.hpp"

#include <algorithm>

namespace judge::queue {

void FairQueue::add(Waiting waiting) {
    waiting.arrival = ++arrivals_;
    if (const TaskInfo& info = waiting.task->info; info.priority == Priority::interactive) {
        std::uint64_t& next = next_turns_[info.fairness_key];
        waiting.turn = std::max(next, turn_);
        next = waiting.turn + 1;
    }
    put_back(std::move(waiting));
}

void FairQueue::put_back(Waiting waiting) {
    const TaskInfo& info = waiting.task->info;
    std::set<Waiting>& tasks = queues_[{info.priority, info.language}][waiting.source];
    tasks.insert(std::move(waiting));
}

std::optional<Waiting> FairQueue::take(const std::map<std::string, std::string>& toolchains,
                                       const std::function<bool(const Task&)>& is_due) {
    std::set<Waiting>* first = nullptr;
    for (auto& [key, by_source] : queues_) {
        if (!key.second.empty() && !toolchains.contains(key.second)) {
            continue;
        }
        for (auto& [source, tasks] : by_source) {
            if (!tasks.empty() && (first == nullptr || *tasks.begin() < *first->begin()) &&
                is_due(*tasks.begin()->task)) {
                first = &tasks;
            }
        }
    }
    if (first == nullptr) {
        return std::nullopt;
    }
    Waiting waiting = std::move(first->extract(first->begin()).value());
    turn_ = std::max(turn_, waiting.turn);
    return waiting;
}

void FairQueue::for_each(const std::function<void(const Waiting&)>& look) const {
    for (const auto& [key, by_source] : queues_) {
        for (const auto& [source, tasks] : by_source) {
            std::ranges::for_each(tasks, look);
        }
    }
}

}  // namespace judge::queue
