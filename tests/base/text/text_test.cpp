#include "judge/base/text/text.hpp"

#include <rapidcheck.h>

#include <csignal>
#include <set>

#include "judge/base/text/encoding.hpp"
#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

TEST(Text, AFreeNameIsTheStemOrItsFirstFreeNumber) {
    const std::set<std::string> taken{"a", "a-2", "a-4"};
    const auto is_taken = [&](const std::string& name) { return taken.contains(name); };
    EXPECT_EQ(first_free_name("b", "-", is_taken), "b");
    EXPECT_EQ(first_free_name("a", "-", is_taken), "a-3");
    EXPECT_EQ(first_free_name("a", "", is_taken), "a2");
}

TEST(Text, AnyBytesBecomeOneHarmlessLine) {
    EXPECT_EQ(printable("żółw\t\033[2J\xE9\u009B\n"), "żółw\t\\x1b[2J\\xe9\\u009b\n");
    EXPECT_TRUE(rc::check([](const std::string& bytes) {
        const std::string line = printable_line(bytes);
        RC_ASSERT(is_utf8(line));
        RC_ASSERT(line.find_first_of("\n\r\t\033\x7F") == std::string::npos);
        RC_ASSERT(printable_line(line) == line);
    }));
}

TEST(Text, AnExcerptNeverSplitsACharacter) {
    const std::string text = "aż€😁b";
    for (std::size_t most = 0; most < text.size(); ++most) {
        const std::string cut = excerpt(text, Bytes{most});
        EXPECT_TRUE(is_utf8(cut)) << most;
        EXPECT_THAT(cut, EndsWith("…"));
        EXPECT_LE(cut.size(), most + std::string("…").size());
    }
    EXPECT_EQ(excerpt(text, Bytes{text.size()}), text);
}

TEST(Text, SplittingDropsEmptyPiecesAndLinesKeepThem) {
    EXPECT_THAT(split(" a,,b ", ", "), ElementsAre("a", "b"));
    EXPECT_THAT(lines_of("a\n\nb\n"), ElementsAre("a", "", "b"));
    EXPECT_EQ(trimmed(" \ta b\r\n"), "a b");
    EXPECT_EQ(trimmed(" \n"), "");
    EXPECT_EQ(replace_all("aaa", "a", "aa"), "aaaaaa");
}

TEST(Text, OnlyANearChoiceIsSuggested) {
    const Words choices{"chineseknight", "kings", "manmachine"};
    for (const auto& [given, meant] : {std::pair{"king", "kings"},
                                       {"KIGNS", "kings"},
                                       {"knight", "chineseknight"},
                                       {"man-machine", "manmachine"}}) {
        EXPECT_THAT(suggest(given, choices), StartsWith("Did you mean \"" + std::string(meant))) << given;
    }
    EXPECT_EQ(suggest("sudoku", choices), "The choices are: chineseknight, kings, manmachine.");
}

TEST(Text, QuantitiesCarryTheirUnits) {
    EXPECT_THAT((Words{to_text(Bytes{1}), to_text(Bytes{1536}), to_text(mebibytes(256)),
                       to_text(Seconds(0.25)), counted(2, "test"), signal_name(SIGSEGV)}),
                ElementsAre("1 byte", "1.5 KiB", "256 MiB", "0.25 s", "2 tests", "SIGSEGV"));
}

}  // namespace
}  // namespace judge::test
