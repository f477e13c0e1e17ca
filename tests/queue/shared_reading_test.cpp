#include <latch>
#include <thread>

#include "tests/contest/contest_fixture.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

class SharedReading : public ContestFixture {};

TEST_F(SharedReading, TwoReadersAreInsideAtOnce) {
    std::atomic<int> inside = 0;
    const auto meet = [&] {
        cup->read({}, [&](const View&) {
            ++inside;
            EXPECT_TRUE(eventually([&] { return inside == 2; }));
        });
    };
    const std::jthread other(meet);
    meet();
}

TEST_F(SharedReading, ReadersThatAlwaysOverlapLetAWriterIn) {
    constexpr int reader_count = 4;
    std::latch reading(reader_count);
    std::atomic<bool> ran_out = false;
    std::vector<std::jthread> readers;
    readers.reserve(reader_count);
    for (int count = 0; count < reader_count; ++count) {
        readers.emplace_back([&](const std::stop_token& stop) {
            reading.count_down();
            for (int turn = 0; !stop.stop_requested() && !ran_out; ++turn) {
                cup->read({}, [](const View&) { std::this_thread::sleep_for(10ms); });
                if (turn == 2000) {
                    ran_out = true;
                }
            }
        });
    }
    reading.wait();
    EXPECT_EQ(submit("a", 1min), 1);
    EXPECT_FALSE(ran_out);
}

}  // namespace
}  // namespace judge::test
