#include "judge/worker/local_queue.hpp"

namespace judge::worker {

bool LocalQueue::offer(const std::string& pool, const queue::Ticket& ticket) {
    const std::scoped_lock lock(mutex_);
    pools_[pool].tickets.emplace_back(ticket, std::chrono::steady_clock::now() + queue::ticket_life(lease_));
    pools_[pool].offered.notify_one();
    return true;
}

std::optional<queue::Ticket> LocalQueue::take(const std::string& pool, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    PoolQueue& waiting = pools_[pool];
    if (!waiting.offered.wait_for(lock, stop, std::chrono::seconds(1),
                                  [&] { return !waiting.tickets.empty(); })) {
        return std::nullopt;
    }
    const auto [ticket, expiry] = std::move(waiting.tickets.front());
    waiting.tickets.pop_front();
    return std::chrono::steady_clock::now() < expiry ? std::optional(ticket) : std::nullopt;
}

}  // namespace judge::worker
