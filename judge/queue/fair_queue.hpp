#pragma once

#include <functional>
#include <set>
#include <unordered_map>

#include "judge/queue/job.hpp"

namespace judge::contest {

// Most urgent first.
enum class Urgency { preparation, teams, rejudge, check };

Urgency urgency_of(const Job& job);

struct Waiting {
    Urgency urgency = Urgency::teams;
    std::uint64_t turn = 0;
    std::uint64_t arrival = 0;
    Job job{};
    Time since{};
    int failures = 0;

    bool operator<(const Waiting& other) const {
        return std::tie(urgency, turn, arrival) < std::tie(other.urgency, other.turn, other.arrival);
    }
};

// Teams take turns: a job gets the turn after its team's last, or the present turn if that is later. However
// many one team has queued, another's new job waits for at most one of them.
class FairQueue {
public:
    void add(Job job, Time now);
    // In the place that it had.
    void put_back(Waiting waiting);
    // The first that needs no language, or one of these.
    std::optional<Waiting> take(const std::map<std::string, std::string>& toolchains,
                                const std::function<bool(Urgency)>& is_due);

    void for_each(const std::function<void(const Waiting&)>& look) const;

private:
    std::map<std::pair<Urgency, std::string>, std::set<Waiting>> queues_;  // by urgency and language
    std::unordered_map<std::string, std::uint64_t> next_turns_;
    std::uint64_t turn_ = 0;
    std::uint64_t arrivals_ = 0;
};

}  // namespace judge::contest
