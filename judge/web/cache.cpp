#include "judge/web/cache.hpp"

#include <ctime>

namespace judge::web {
namespace {

constexpr std::chrono::milliseconds cheap_to_make{20};

std::chrono::nanoseconds thread_cpu_time() {
    timespec time{};
    ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

std::shared_ptr<const void> Cache::get_any(const std::string& key, const std::string& version, Age age,
                                           const std::function<std::shared_ptr<const void>()>& make) {
    std::unique_lock all(mutex_);
    Entry& entry = entries_[key];
    all.unlock();
    const std::scoped_lock lock(entry.mutex);
    const bool is_tolerable = age == Age::lax && std::chrono::steady_clock::now() < entry.tolerable_until;
    if (!entry.value || (entry.version != version && !is_tolerable)) {
        const std::chrono::nanoseconds before = thread_cpu_time();
        entry.value = make();
        entry.version = version;
        const std::chrono::nanoseconds cost = thread_cpu_time() - before;
        entry.tolerable_until = std::chrono::steady_clock::now() + (cost > cheap_to_make ? 10 : 0) * cost;
    }
    return entry.value;
}

}  // namespace judge::web
