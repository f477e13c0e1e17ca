#include "judge/worker/local_queue.hpp"

namespace judge::worker {

bool LocalQueue::offer(const std::string& pool, const contest::Ticket& ticket) {
    const std::scoped_lock lock(mutex_);
    pools_[pool].tickets.emplace_back(ticket,
                                      std::chrono::steady_clock::now() + contest::ticket_life(lease_));
    pools_[pool].offered.notify_one();
    return true;
}

std::optional<contest::Ticket> LocalQueue::take(const std::string& pool, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    Line& line = pools_[pool];
    if (!line.offered.wait_for(lock, stop, std::chrono::seconds(1), [&] { return !line.tickets.empty(); })) {
        return std::nullopt;
    }
    const auto [ticket, expiry] = std::move(line.tickets.front());
    line.tickets.pop_front();
    return std::chrono::steady_clock::now() < expiry ? std::optional(ticket) : std::nullopt;
}

}  // namespace judge::worker
