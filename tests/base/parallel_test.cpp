#include "judge/base/parallel.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <atomic>
#include <latch>
#include <thread>

#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

TEST(Parallel, DoesEachIndexOnceWithinItsLanes) {
    EXPECT_TRUE(rc::check([] {
        const auto jobs = *rc::gen::inRange<std::size_t>(1, 5);
        std::vector<std::atomic<int>> calls(*rc::gen::inRange<std::size_t>(0, 40));
        std::atomic<std::size_t> busy = 0;
        std::atomic<bool> crowded = false;
        parallel_for(calls.size(), jobs, [&](std::size_t index) {
            if (++busy > jobs) {
                crowded = true;
            }
            ++calls[index];
            std::this_thread::yield();
            --busy;
        });
        RC_ASSERT(!crowded);
        RC_ASSERT(std::ranges::all_of(calls, [](const std::atomic<int>& count) { return count == 1; }));
    }));
}

TEST(Parallel, ThrowsTheLowestFailureAndStartsNoMore) {
    std::latch both_started(2);
    std::atomic<int> started = 0;
    const auto work = [&](std::size_t index) {
        ++started;
        both_started.arrive_and_wait();
        std::this_thread::sleep_for(std::chrono::milliseconds(index == 0 ? 20 : 0));
        throw InputError({.code = std::to_string(index), .message = {}, .hint = {}});
    };
    EXPECT_EQ(refusal_of([&] { parallel_for(100, 2, work); }).code, "0");
    EXPECT_EQ(started, 2);
}

}  // namespace
}  // namespace judge::test
