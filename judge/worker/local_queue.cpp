#include "judge/worker/local_queue.hpp"

namespace judge::worker {

bool LocalQueue::offer(const std::string& pool, const contest::Ticket& ticket) {
    const std::scoped_lock lock(mutex_);
    pools_[pool].tickets.push_back(ticket);
    pools_[pool].offered.notify_one();
    return true;
}

std::optional<contest::Ticket> LocalQueue::take(const std::string& pool, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    Line& line = pools_[pool];
    if (!line.offered.wait_for(lock, stop, std::chrono::seconds(1), [&] { return !line.tickets.empty(); })) {
        return std::nullopt;
    }
    contest::Ticket ticket = std::move(line.tickets.front());
    line.tickets.pop_front();
    return ticket;
}

}  // namespace judge::worker
