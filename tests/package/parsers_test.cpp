#include <rapidcheck.h>

#include "tests/fuzz/targets.hpp"
#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

TEST(Parsers, EachTakesItsSeedAndSurvivesSlipsInIt) {
    for (const FuzzTarget& target : fuzz_targets()) {
        SCOPED_TRACE(target.name);
        EXPECT_TRUE(takes(target, target.seed));
        EXPECT_TRUE(rc::check(target.name, [&] {
            std::string bytes = target.seed;
            for (int slips = *rc::gen::inRange(1, 5); slips > 0; --slips) {
                const auto place =
                    rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, bytes.size() + 1));
                const std::string slip = *rc::gen::arbitrary<bool>()
                                             ? bytes.substr(*place, *rc::gen::inRange<std::size_t>(0, 20))
                                             : *rc::gen::resize(3, rc::gen::arbitrary<std::string>());
                bytes.replace(*place, *rc::gen::inRange<std::size_t>(0, 6), slip);
            }
            takes(target, bytes);
        }));
    }
}

}  // namespace
}  // namespace judge::test
