#include "judge/web/cache.hpp"

#include <ctime>
#include <utility>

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
    const auto will_do = [&] {
        return entry.value && (entry.version == version ||
                               (age == Age::lax && std::chrono::steady_clock::now() < entry.tolerable_until));
    };
    if (will_do()) {
        return entry.value;
    }
    std::unique_lock making(entry.making, std::try_to_lock);
    // Or every thread would soon be waiting here, and no other page be served.
    if (!making && age == Age::lax && entry.is_costly) {
        return entry.value;
    }
    if (!making) {
        all.unlock();
        making.lock();
        all.lock();
    }
    if (will_do()) {
        return entry.value;
    }
    all.unlock();
    const std::chrono::nanoseconds before = thread_cpu_time();
    std::shared_ptr<const void> value = make();
    const std::chrono::nanoseconds cost = thread_cpu_time() - before;
    all.lock();
    // Freed after the lock is, since that may take a while too.
    const std::shared_ptr<const void> old = std::exchange(entry.value, value);
    entry.version = version;
    entry.is_costly = cost > cheap_to_make;
    entry.tolerable_until = std::chrono::steady_clock::now() + (entry.is_costly ? 10 : 0) * cost;
    all.unlock();
    return value;
}

}  // namespace judge::web
