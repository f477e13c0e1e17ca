#include <regex.h>

#include <cstdint>
#include <memory>

#include "tests/checkers/support.hpp"

namespace checkers::test {
namespace {

using namespace std::string_literals;

bool within(const std::string& kind, const std::string& tolerance, const std::string& answer,
            const std::string& output) {
    const Result result = check_texts("tokens", answer, output, {"float_" + kind + "tolerance", tolerance});
    EXPECT_NE(result.outcome, Outcome::judge_error) << result.message;
    return result.outcome == Outcome::accepted;
}

bool within_either(const std::string& answer, const std::string& output) {
    return within("", "1e-6", answer, output);
}

TEST(CheckerTolerance, ReadsEveryDecimalForm) {
    for (const char* output : {"5", "+5", "5.", "05.0", ".5e1", "5.E0", "50e-1", "0.05E+02", "5.000001"}) {
        EXPECT_TRUE(within_either("5.0", output)) << output;
    }
    EXPECT_TRUE(within_either("0.0314", "3.14000000e-2"));
    EXPECT_TRUE(within_either("1000000000", "1000000001"));
    EXPECT_TRUE(within("", "0", "0", "-0.0"));
}

TEST(CheckerTolerance, ReadsNothingElseAsANumber) {
    for (const std::string& output :
         {"0x1"s, "1e"s, "1e+"s, "nan"s, "inf"s, "1,0"s, "1\0x"s, "."s, "1f"s, "1e0.0"s}) {
        EXPECT_FALSE(within("", "1e999", "1", output)) << output;
    }
    EXPECT_FALSE(within_either("inf", "0"));
    EXPECT_FALSE(within_either("inf", "infinity"));
    EXPECT_TRUE(within_either("nan inf", "NaN INF"));
}

TEST(CheckerTolerance, EitherToleranceIsEnoughAndTheRelativeOneFollowsTheAnswer) {
    const Arguments both = {"float_absolute_tolerance", "1", "float_relative_tolerance", "0.5"};
    EXPECT_EQ(check_texts("tokens", "0 -100", "1 -150", both).outcome, Outcome::accepted);
    EXPECT_EQ(check_texts("tokens", "50", "100", both).outcome, Outcome::wrong_answer);
    EXPECT_FALSE(within("relative_", "1e-6", "0", "0.0000001"));
    EXPECT_FALSE(within("absolute_", "1e-6", "1000000000", "1000000001"));
}

TEST(CheckerTolerance, AnErrorEqualToTheToleranceIsTheLastAccepted) {
    EXPECT_TRUE(within("absolute_", "0.1", "0.3", "0.4"));
    EXPECT_TRUE(within("relative_", "0.1", "1", "1.1"));
    EXPECT_FALSE(within("absolute_", "0.1", "0.3", "0.40000000000000000000000000001"));
    EXPECT_FALSE(within("absolute_", "0.1", "0.3", "0.4" + std::string(5000, '0') + "1"));
    EXPECT_TRUE(within("absolute_", "0.1", "0.3", "0.3" + std::string(5000, '9')));
    EXPECT_TRUE(within("absolute_", "1", "1e-999999999", "1"));
    EXPECT_FALSE(within("absolute_", "1", "-1e-999999999", "1"));
}

TEST(CheckerTolerance, NothingOverflowsOrUnderflows) {
    EXPECT_FALSE(within_either("1.5", "1e999"));
    EXPECT_FALSE(within_either("1e999", "2e999"));
    EXPECT_TRUE(within_either("1e999", "10.000001e998"));
    EXPECT_TRUE(within_either("0", "1e-999"));
    EXPECT_FALSE(within("relative_", "1e-6", "1e-999", "2e-999"));
    const std::string huge(40, '9');
    EXPECT_TRUE(within_either("0", "1e-" + huge));
    EXPECT_TRUE(within_either("0", "0e" + huge));
    EXPECT_TRUE(within_either("1e" + huge, "1.0e" + huge));
    EXPECT_FALSE(within_either("1e" + huge + "1", "1e" + huge + "2"));
    EXPECT_FALSE(within_either("1", "1e18446744073709551616"));
}

TEST(CheckerTolerance, DigitStringsMayBeOfAnyLength) {
    const std::string zeros(200'000, '0');
    const std::string sevens(200'000, '7');
    EXPECT_TRUE(within("", "0", "1", zeros + "1." + zeros));
    EXPECT_TRUE(within("", "0", "1", "0." + zeros + "1e" + zeros + "200001"));
    EXPECT_TRUE(within("", "0", sevens, sevens + ".000"));
    EXPECT_TRUE(within("relative_", "1e-6", sevens + "1", sevens + "2"));
    EXPECT_FALSE(within("absolute_", "1e-6", sevens + "1", sevens + "2"));
    EXPECT_FALSE(within_either("0.7777777", "0." + sevens + "x"));
}

TEST(CheckerTolerance, NumbersAreJustWhatTheGrammarSays) {
    regex_t grammar{};  // Not std::regex, which GCC 12 warns about under ASan.
    ASSERT_EQ(
        ::regcomp(&grammar, "^[+-]?([0-9]*[.][0-9]+|[0-9]+[.]|[0-9]+)([Ee][+-]?[0-9]+)?$", REG_EXTENDED), 0);
    const std::unique_ptr<regex_t, void (*)(regex_t*)> owner(&grammar, ::regfree);
    expect_property(2000, [&] {
        const auto token = *rc::gen::container<std::string>(*rc::gen::inRange<std::size_t>(1, 7),
                                                            rc::gen::elementOf("01+-.eE"s));
        RC_ASSERT(within("absolute_", "1e99999", "2", token) ==
                  (::regexec(&grammar, token.c_str(), 0, nullptr, 0) == 0));
    });
}

TEST(CheckerTolerance, AgreesWithIntegerArithmeticNearTheBoundary) {
    expect_property(2000, [] {
        const auto pick = [](std::int64_t low, std::int64_t high) {
            return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
        };
        const std::int64_t scale = pick(0, 1) == 0 ? pick(-20, 5) : pick(-400, 400);
        const auto written = [&](std::int64_t value) {
            return std::to_string(value) + "e" + std::to_string(scale);
        };
        const std::int64_t thousands = pick(-999, 999) * (pick(0, 1) == 0 ? 1 : pick(1, 1'000'000'000'000));
        const std::int64_t answer = thousands * 1000;
        const std::int64_t tolerance = pick(0, 2000);
        const bool relative = pick(0, 1) == 0;
        const std::int64_t bound = relative ? tolerance * std::abs(thousands) : tolerance;
        const std::int64_t output = answer + pick(-1, 1) * bound + pick(-1, 1);
        RC_ASSERT(within(relative ? "relative_" : "absolute_",
                         relative ? std::to_string(tolerance) + "e-3" : written(tolerance), written(answer),
                         written(output)) == (std::abs(output - answer) <= bound));
    });
}

}  // namespace
}  // namespace checkers::test
