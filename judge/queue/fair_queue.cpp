#include "judge/queue/fair_queue.hpp"

#include <algorithm>

namespace judge::queue {

void FairQueue::add(Waiting waiting) {
    waiting.arrival = ++arrivals_;
    if (const TaskInfo& info = waiting.task->info;
        info.priority == Priority::interactive || info.priority == Priority::practice) {
        Turns& turns = turns_[{waiting.share, info.priority}];
        std::uint64_t& next = turns.next[info.fairness_key];
        waiting.turn = std::max(next, turns.present);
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
    const auto place_of = [&](const std::set<Waiting>& tasks) {
        const Waiting& it = *tasks.begin();
        const Priority priority = it.task->info.priority;
        return std::tuple(priority, turns_[{it.share, priority}].last_taken, it.turn, it.arrival);
    };
    std::set<Waiting>* first = nullptr;
    for (auto& [key, by_source] : queues_) {
        if (!key.second.empty() && !toolchains.contains(key.second)) {
            continue;
        }
        for (auto& [source, tasks] : by_source) {
            if (!tasks.empty() && (first == nullptr || place_of(tasks) < place_of(*first)) &&
                is_due(*tasks.begin()->task)) {
                first = &tasks;
            }
        }
    }
    if (first == nullptr) {
        return std::nullopt;
    }
    Waiting waiting = std::move(first->extract(first->begin()).value());
    Turns& turns = turns_[{waiting.share, waiting.task->info.priority}];
    turns.present = std::max(turns.present, waiting.turn);
    turns.last_taken = ++taken_;
    return waiting;
}

void FairQueue::remove(Share share) {
    for (auto& [key, by_source] : queues_) {
        std::erase_if(by_source,
                      [&](const auto& it) { return it.second.empty() || it.second.begin()->share == share; });
    }
    std::erase_if(turns_, [&](const auto& it) { return it.first.first == share; });
}

void FairQueue::for_each(const std::function<void(const Waiting&)>& look) const {
    for (const auto& [key, by_source] : queues_) {
        for (const auto& [source, tasks] : by_source) {
            std::ranges::for_each(tasks, look);
        }
    }
}

}  // namespace judge::queue
