#include "judge/audit/source/table_sites.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include "judge/audit/telling_answers.hpp"

namespace judge::audit {
namespace {

// The source under each guess, with 400, 95 and 50 for 352, 92 and 40.
std::vector<std::string> plantings_of(std::string_view source,
                                      CommentStyle comments = CommentStyle::slashes) {
    std::vector<std::string> sources;
    for (const TableGuess& guess : guess_tables(source, comments, std::vector<Wide>{352, 92, 40})) {
        sources.push_back(with_values(source, guess, std::vector<Wide>{400, 95, 50}));
    }
    return sources;
}

TEST(TableSites, EachWayOfWritingATableIsChangedInKind) {
    const std::map<std::string, std::string> changes{
        {"{40u, 0x5C, 0540}", "{50u, 0x5f, 0620}"},
        {"{0b10'1000, 92.0, 3'5'2LL}", "{0b110010, 95.0, 400LL}"},
        {"#define LAST 352 // 352", "#define LAST 400 // 352"},
        {R"("4\n40\n92\n352")", R"("4\n50\n95\n400")"},
        {R"("010040092352")", R"("010050095400")"},
        {R"("142K9S")", R"("1e2NB4")"},
        {R"(L"(\\Š")", R"(L"\062\137\u0190")"},
        {"{'(', 92, 352}", R"({'\062', 95, 400})"},
        {"{-60, -8, 252}", "{-50, -5, 300}"},
        {"{960, 908, 648}", "{950, 905, 600}"},
        {"{280, 644, 2464}", "{350, 665, 2800}"},
        {"352092040LL", "400095050LL"},
        {"0x1605c028", "0x1905f032"}};
    for (const auto& [before, after] : changes) {
        EXPECT_THAT(plantings_of(before), testing::Contains(after)) << before;
    }
}

TEST(TableSites, NarrowingLeavesOtherUsesOfANumberAlone) {
    const std::string source = "int shift = 40; int table[] = {40, 92, 352};";
    const TableGuess all =
        guess_tables(source, CommentStyle::slashes, std::vector<Wide>{352, 92, 40}).front();
    EXPECT_EQ(with_values(source, narrowed(all).at(0), std::vector<Wide>{400, 95, 50}),
              "int shift = 40; int table[] = {50, 95, 400};");
}

TEST(TableSites, CommentsAndALoneArraySizeCostNoBuild) {
    EXPECT_THAT(plantings_of("/* 40 92 352 */ bool used[40]; // 352"), testing::IsEmpty());
    EXPECT_THAT(plantings_of("x = 1  # define 40 92 352", CommentStyle::hash), testing::IsEmpty());
    EXPECT_THAT(plantings_of("x = 7 // 352", CommentStyle::hash), testing::ElementsAre("x = 7 // 400"));
}

RC_GTEST_PROP(TableSites, AnyXorKeyOrOffsetIsFound, (std::uint16_t key, bool is_xor)) {
    const auto table = [&](int first, int second, int third) {
        const auto coded = [&](int value) { return is_xor ? value ^ key : value + key; };
        return fmt::format("int t[] = {{{}, {}, {}}};", coded(first), coded(second), coded(third));
    };
    RC_ASSERT(std::ranges::count(plantings_of(table(40, 92, 352)), table(50, 95, 400)) > 0);
}

RC_GTEST_PROP(TableSites, FalseAnswersAreLargerAndDifferByRound, (std::uint64_t answer, std::uint32_t seed)) {
    const std::vector<Wide> answers{answer};
    const Wide first = false_answers(answers, seed, 0).front();
    const Wide second = false_answers(answers, seed, 1).front();
    RC_ASSERT(static_cast<bool>(Wide{answer} < first && first < second));
    for (const int base : {2, 10}) {
        const bool has_room = digits_of(Wide{answer} + 2, base).size() == digits_of(answer, base).size();
        RC_ASSERT(!has_room || digits_of(second, base).size() == digits_of(answer, base).size());
    }
}

}  // namespace
}  // namespace judge::audit
