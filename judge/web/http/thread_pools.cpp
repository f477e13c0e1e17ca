#include "judge/web/http/thread_pools.hpp"

namespace judge::web {

ThreadPools::ThreadPools() {
    for (const auto& [pool, threads] :
         {std::pair{ThreadPool::reading, 4}, {ThreadPool::writing, 4}, {ThreadPool::hashing, 2}}) {
        Line& line = lines_.at(static_cast<std::size_t>(pool));
        for (int thread = 0; thread < threads; ++thread) {
            threads_.emplace_back([this, &line](const std::stop_token& stop) { serve(line, stop); });
        }
    }
}

bool ThreadPools::add(ThreadPool pool, std::function<void()> work) {
    // Half a minute's hashing. The other pools are bounded by the connections.
    constexpr std::size_t most_waiting_logins = 2000;
    const std::scoped_lock lock(mutex_);
    Line& line = lines_.at(static_cast<std::size_t>(pool));
    if (pool == ThreadPool::hashing && line.waiting.size() >= most_waiting_logins) {
        return false;
    }
    line.waiting.push_back(std::move(work));
    line.added.notify_one();
    return true;
}

void ThreadPools::serve(Line& line, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (line.added.wait(lock, stop, [&] { return !line.waiting.empty(); }) && !stop.stop_requested()) {
        std::function<void()> work = std::move(line.waiting.front());
        line.waiting.pop_front();
        lock.unlock();
        std::exchange(work, nullptr)();
        lock.lock();
    }
}

}  // namespace judge::web
