#include "judge/queue/fair_queue.hpp"

#include <algorithm>

namespace judge::contest {

Urgency urgency_of(const Job& job) {
    if (job.kind == JobKind::judge || job.kind == JobKind::sample_run) {
        return job.rejudge == 0 ? Urgency::teams : Urgency::rejudge;
    }
    return job.kind == JobKind::prepare ? Urgency::preparation : Urgency::check;
}

void FairQueue::add(Job job, Time now) {
    Waiting waiting{.urgency = urgency_of(job), .arrival = ++arrivals_, .job = std::move(job), .since = now};
    if (waiting.urgency == Urgency::teams) {
        std::uint64_t& next = next_turns_[waiting.job.team_id];
        waiting.turn = std::max(next, turn_);
        next = waiting.turn + 1;
    }
    put_back(std::move(waiting));
}

void FairQueue::put_back(Waiting waiting) {
    const std::pair key(waiting.urgency, waiting.job.language);
    queues_[key].insert(std::move(waiting));
}

std::optional<Waiting> FairQueue::take(const std::map<std::string, std::string>& toolchains,
                                       const std::function<bool(Urgency)>& is_due) {
    std::set<Waiting>* first = nullptr;
    for (auto& [key, queue] : queues_) {
        if (!queue.empty() && is_due(key.first) && (key.second.empty() || toolchains.contains(key.second)) &&
            (first == nullptr || *queue.begin() < *first->begin())) {
            first = &queue;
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
    for (const auto& [key, queue] : queues_) {
        std::ranges::for_each(queue, look);
    }
}

}  // namespace judge::contest
