#include "generators/judge_random.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using judge::Random;
using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::Gt;
using testing::Lt;
using testing::Pair;
using testing::SizeIs;

template <class Draw>
auto draws(int count, Draw draw) {
    std::vector<decltype(draw())> values(static_cast<std::size_t>(count));
    std::ranges::generate(values, draw);
    return values;
}

// A change to any pinned value changes every generated test and its committed hash.

TEST(RandomPinned, TheEmptySeedIsSplitMix64FromZero) {
    Random random("");
    EXPECT_THAT(draws(3, [&] { return random.bits(); }),
                ElementsAre(0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4, 0x06c45d188009454f));
}

TEST(RandomPinned, Seeds) {
    EXPECT_EQ(Random("1").bits(), 0x3f9be1876b90a15aU);
    EXPECT_EQ(Random("judge").bits(), 0x6eec0b080d61526dU);
}

TEST(RandomPinned, SeedsDoNotDependOnTheSignOfChar) {
    EXPECT_EQ(Random("\xff").bits(), 0xa79b98a53ee910c3U);
}

TEST(RandomPinned, Between) {
    Random random("judge");
    EXPECT_THAT(draws(8, [&] { return random.between(-50, 50); }),
                ElementsAre(-40, 17, -27, 34, -20, 42, -34, -30));
}

TEST(RandomPinned, Chance) {
    Random random("judge");
    EXPECT_THAT(draws(8, [&] { return random.chance(1, 2) ? 1 : 0; }), ElementsAre(0, 0, 1, 0, 0, 0, 1, 1));
}

TEST(RandomPinned, Pick) {
    Random random("judge");
    EXPECT_THAT(draws(4, [&] { return random.pick(std::string("abcdefg")); }),
                ElementsAre('c', 'b', 'e', 'c'));
}

TEST(RandomPinned, Shuffle) {
    std::string letters = "abcdefgh";
    Random("judge").shuffle(letters);
    EXPECT_EQ(letters, "dcahgebf");
}

TEST(Random, NeighbouringSeedsDifferInHalfTheirBits) {
    constexpr int seeds = 1000;
    int differing_bits = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        differing_bits +=
            std::popcount(Random(std::to_string(seed)).bits() ^ Random(std::to_string(seed + 1)).bits());
    }
    EXPECT_NEAR(differing_bits, 32 * seeds, seeds);
}

TEST(Random, NeighbouringSeedsDoNotShareAStream) {
    std::set<std::uint64_t> values;
    for (int seed = 0; seed < 100; ++seed) {
        Random random(std::to_string(seed));
        for (int draw = 0; draw < 100; ++draw) {
            values.insert(random.bits());
        }
    }
    EXPECT_THAT(values, SizeIs(100 * 100));
}

RC_GTEST_PROP(Random, BetweenStaysWithinItsBounds,
              (const std::string& seed, std::int64_t first, std::int64_t second)) {
    const auto [low, high] = std::minmax(first, second);
    const std::int64_t value = Random(seed).between(low, high);
    RC_ASSERT(low <= value);
    RC_ASSERT(value <= high);
}

TEST(Random, BetweenReachesBothEnds) {
    Random random("ends");
    const std::vector<int> values = draws(100, [&] { return random.between(-1, 1); });
    EXPECT_THAT(std::set(values.begin(), values.end()), ElementsAre(-1, 0, 1));
}

TEST(Random, BetweenTakesTheWidestAndTheNarrowestRange) {
    EXPECT_EQ(Random("wide").between<std::uint64_t>(0, UINT64_MAX), Random("wide").bits());
    EXPECT_EQ(Random("narrow").between(INT64_MIN, INT64_MIN), INT64_MIN);
}

TEST(Random, BetweenHasNoModuloBias) {
    // A bare remainder would put half of the draws in the lowest third of this range.
    constexpr std::uint64_t third = std::uint64_t{1} << 62;
    Random random("bias");
    const auto values = draws(3000, [&] { return random.between<std::uint64_t>(0, 3 * third - 1); });
    EXPECT_THAT(std::ranges::count_if(values, [](std::uint64_t value) { return value < third; }),
                AllOf(Gt(900), Lt(1100)));
}

TEST(Random, ChanceCanBeImpossibleOrCertain) {
    Random random("chance");
    EXPECT_THAT(draws(50, [&] { return random.chance(0, 3) ? 1 : 0; }), Each(0));
    EXPECT_THAT(draws(50, [&] { return random.chance(3, 3) ? 1 : 0; }), Each(1));
}

TEST(Random, RefusesAnEmptyChoice) {
    Random random("empty");
    EXPECT_THROW(random.between(2, 1), std::invalid_argument);
    EXPECT_THROW(random.chance(1, 0), std::invalid_argument);
    EXPECT_THROW(random.pick(std::vector<int>{}), std::invalid_argument);
}

RC_GTEST_PROP(Random, ShuffleKeepsTheElements, (const std::string& seed, const std::vector<int>& items)) {
    std::vector<int> shuffled = items;
    Random(seed).shuffle(shuffled);
    RC_ASSERT(std::ranges::is_permutation(shuffled, items));
}

TEST(Random, ShuffleFavoursNoOrder) {
    Random random("orders");
    std::map<std::string, int> times_seen;
    for (int round = 0; round < 6000; ++round) {
        std::string letters = "abc";
        random.shuffle(letters);
        ++times_seen[letters];
    }
    EXPECT_THAT(times_seen, AllOf(SizeIs(6), Each(Pair(testing::_, AllOf(Gt(900), Lt(1100))))));
}

}  // namespace
