#include "judge/base/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace judge {

void parallel_for(std::size_t count, std::size_t lanes, const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::size_t failed_index = count;
    std::exception_ptr failure;

    const auto lane = [&] {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(mutex);
                if (index < failed_index) {
                    failed_index = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    {
        std::vector<std::jthread> others;
        for (std::size_t started = 1; started < std::min(lanes, count); ++started) {
            others.emplace_back(lane);
        }
        lane();
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace judge
