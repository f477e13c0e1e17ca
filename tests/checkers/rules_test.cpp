#include <gmock/gmock.h>

#include <tuple>

#include "tests/checkers/support.hpp"

namespace checkers::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::Optional;

// An answer, an output and the message, which is empty for acceptance.
using Example = std::tuple<std::string, std::string, std::string>;

void expect_examples(std::string_view checker, const Arguments& arguments,
                     const std::vector<Example>& examples) {
    for (const auto& [answer, output, message] : examples) {
        SCOPED_TRACE(testing::PrintToString(answer) + " against " + testing::PrintToString(output));
        const Result result = check_texts(checker, answer, output, arguments);
        EXPECT_EQ(result.outcome, message.empty() ? Outcome::accepted : Outcome::wrong_answer);
        EXPECT_EQ(result.message, message);
    }
}

void expect_judge_error(const Result& result, const std::string& part) {
    EXPECT_EQ(result.outcome, Outcome::judge_error);
    EXPECT_THAT(result.message, HasSubstr(part));
}

TEST(ExactChecker, IgnoresOnlyBlanksAtLineEndsAndBlankLinesAtTheEnd) {
    const std::string answer = "1 3\n1 4\n2 4\n";
    expect_examples(
        "exact", {},
        {{answer, answer, ""},
         {answer, "1 3\r\n1 4\r\n2 4\r\n", ""},
         {answer, "1 3 \n1 4\t\n2 4 \n\n \n", ""},
         {answer, "1 3\n1 4\n2 4", ""},
         {"1 3 \r\n\r\n", "1 3", ""},
         {"", "\n", ""},
         {answer, "1 3 1 4 2 4\n", R"(line 1: expected "1 3", got "1 3 1 4 2 4"; only spacing differs)"},
         {answer, "1  3\n1 4\n2 4\n", R"(line 1: expected "1 3", got "1  3"; only spacing differs)"},
         {answer, "1 3\n\n1 4\n2 4\n", R"(line 2: expected "1 4", got ""; only spacing differs)"},
         {"1\n", " 1\n", R"(line 1: expected "1", got " 1"; only spacing differs)"},
         {answer, "1 3\r\n1 4\r\n2 5\r\n", R"(line 3: expected "2 4", got "2 5")"}});
}

TEST(ExactChecker, SaysWhichFileEndsFirst) {
    expect_examples("exact", {},
                    {{"1\n2\n3\n", "1\n2\n", R"(line 3: expected "3", but the output ends early)"},
                     {"1\n2\n3\n", "1\n2", R"(line 3: expected "3", but the output ends early)"},
                     {"1 2\n", "1\n", R"(line 1: expected "1 2", got "1"; the output ends early)"},
                     {"92\n", "9\n", R"(line 1: expected "92", got "9")"},
                     {"empty\n", "\n", R"(line 1: expected "empty", but the output is blank)"},
                     {"empty\n", "", R"(line 1: expected "empty", but the output is empty)"},
                     {"1", "1\n\n2\n", R"(line 3: expected nothing more, but the output goes on with "2")"},
                     {"1\n", "1 2\n", R"(line 1: expected "1", got "1 2"; the output goes on)"}});
}

TEST(ExactChecker, HintsOnlyAtWhatIsTrueOfTheWholeOutput) {
    expect_examples("exact", {},
                    {{"1 3\n1 4\n", "1 4 \r\n1 3",
                      R"(line 1: expected "1 3", got "1 4"; the same lines are in another order)"},
                     {"a\nA\n", "A\na\nb\n", R"(line 1: expected "a", got "A")"},
                     {"1\n1\n2\n", "2\n2\n1\n", R"(line 1: expected "1", got "2")"},
                     {"none\n", "None\n", R"(line 1: expected "none", got "None"; only letter case differs)"},
                     {"no\n1\n", "No\n2\n", R"(line 1: expected "no", got "No")"},
                     {"1 2\n3\n", "1  2\n4\n", R"(line 1: expected "1 2", got "1  2")"},
                     {"1 2\n", "12\n", R"(line 1: expected "1 2", got "12")"}});
}

TEST(CountChecker, ComparesCountsOfAnySizeWhateverTheSpacing) {
    const std::string large = "1" + std::string(30, '0');
    expect_examples(
        "count", {},
        {{"92\n", "  92\r\n\r\n", ""},
         {"2\n0\n7\n", "2 0 7", ""},
         {large, large, ""},
         {"2\n0\n7\n", "2\n1\n7\n", R"(line 2: count 2 of 3: expected "0", got "1")"},
         {"2\n0\n7\n", "2", R"(line 2: count 2 of 3: expected "0", but the output ends early)"},
         {"2\n0\n", "0\n2\n",
          R"(line 1: count 1 of 2: expected "2", got "0"; the same lines are in another order)"},
         {"2\n", "2\n0\n",
          R"(line 2: the answer has 1 count: expected nothing more, but the output goes on with "0")"},
         {"0\n", "", R"(line 1: count 1 of 1: expected "0", but the output is empty)"},
         {"92\n", "18446744073709551708\n",
          R"(line 1: count 1 of 1: expected "92", got "18446744073709551708")"}});
}

TEST(CountChecker, RejectsOtherWaysToWriteACount) {
    for (const std::string& output : {"092"s, "+92"s, "92.0"s, "0x5c"s, "92 ways"s, "92\0junk"s, "-0"s}) {
        const Result result = check_texts("count", output == "-0" ? "0\n" : "92\n", output);
        EXPECT_EQ(result.outcome, Outcome::wrong_answer) << output;
        EXPECT_THAT(result.message, HasSubstr("not a plain decimal count"));
    }
}

TEST(CountChecker, BlamesAFaultyAnswerWhateverTheOutput) {
    expect_judge_error(check_texts("count", "ninety\n", "ninety\n"),
                       R"(line 1 of the answer file: "ninety")");
    expect_judge_error(check_texts("count", "1\n07\n", "1\n07\n"), R"(line 2 of the answer file: "07")");
    expect_judge_error(check_texts("count", "1\n2\n-3\n", "5\n"), R"(line 3 of the answer file: "-3")");
    expect_judge_error(check_texts("count", "1x\n", ""), R"("1x")");
}

TEST(TokensChecker, IgnoresCaseAndSpacingUnlessAsked) {
    expect_examples(
        "tokens", {},
        {{"Yes 3\n", "\v\fyes\r\n\t3", ""},
         {"1.0\n", "1\n", R"(line 1: expected "1.0", got "1")"},
         {"92\n", "92\0junk\n"s, R"(line 1: expected "92", got "92\x00junk")"},
         {"É", "é", R"(line 1: expected "É", got "é")"},
         {"[", "{", R"(line 1: expected "[", got "{")"},
         {"1 2 3\n", "1\n2 4\n", R"(line 2, column 3: expected "3", got "4")"},
         {"1\n2\n", "1", R"(line 2: expected "2", but the output ends early)"},
         {"1", "1\n2\n", R"(line 2: expected nothing more, but the output goes on with "2")"},
         {"1\n2\n", "2\n1\n", R"(line 1: expected "1", got "2"; the same lines are in another order)"}});
    expect_examples("tokens", {"case_sensitive"},
                    {{"Yes\n", " Yes", ""},
                     {"Yes\n", "yes\n", R"(line 1: expected "Yes", got "yes"; only letter case differs)"}});
    expect_examples("tokens", {"space_change_sensitive"},
                    {{"a  b\n", "A  B\n", ""},
                     {"1 2\n", "1 2", R"(line 1, column 4: expected "\n", got ""; only spacing differs)"},
                     {"1 2\n", "1\t3\n", R"(line 1, column 2: expected " ", got "\t")"}});
}

TEST(CheckerEncodings, AByteOrderMarkInTheAnswerIsHarmless) {
    const std::string marked = "\uFEFF92\r\n";
    for (const std::string& checker : names()) {
        expect_examples(checker, {}, {{marked, "92\n", ""}, {marked, marked, ""}});
        const Result result = check_texts(checker, "92\n", marked);
        EXPECT_EQ(result.outcome, Outcome::wrong_answer);
        EXPECT_THAT(result.message, HasSubstr(R"(got "\uFEFF92")"));
    }
}

TEST(CheckerEncodings, Utf16IsNamed) {
    for (const std::string& checker : names()) {
        for (const std::string& text : {"\xFF\xFEx\0"s, "\xFE\xFF\0x"s, "x\0\r\0\n\0"s, "\0x\0\n"s}) {
            expect_judge_error(check_texts(checker, text, "x\n"), "UTF-16; save the file as UTF-8");
            const Result result = check_texts(checker, "7\n", text);
            EXPECT_EQ(result.outcome, Outcome::wrong_answer);
            EXPECT_THAT(result.message, HasSubstr("UTF-16"));
        }
    }
}

TEST(CheckerMessages, MakeEveryByteVisible) {
    expect_examples("exact", {},
                    {{"1 2", "1\u00A02", R"(line 1: expected "1 2", got "1\u00A02")"},
                     {"żółw", "żółw\u200B", R"(line 1: expected "żółw", got "żółw\u200B")"},
                     {"a", "\x1B[0m\r\"\\\x7F", R"(line 1: expected "a", got "\x1B[0m\r\"\\\x7F")"},
                     {"a", "\xC0\x80\xED\xA0\x80\xE2\x82",
                      R"(line 1: expected "a", got "\xC0\x80\xED\xA0\x80\xE2\x82")"}});
}

TEST(CheckerMessages, ShowWholeCharactersAroundTheDifferenceInALongLine) {
    const std::string side = repeated("€", 50'000);
    const std::string answer = "0\n" + side + "1" + side;
    const std::string output = "0\n" + side + "2" + side;
    const std::string shown = "...\"" + repeated("€", 11) + "%" + repeated("€", 10) + "\"...";
    const auto with = [&](char middle) { return std::string(shown).replace(shown.find('%'), 1, 1, middle); };
    for (const char* checker : {"exact", "tokens"}) {
        EXPECT_EQ(check_texts(checker, answer, output).message,
                  "line 2, column 150001: expected " + with('1') + ", got " + with('2'));
    }
}

TEST(CheckerArguments, MistakesAreNamedWithARemedy) {
    const std::vector<std::pair<Arguments, std::string>> mistakes = {
        {{"float_tolerence", "1e-6"}, R"(unknown argument "float_tolerence"; use)"},
        {{"float_tolerance", "1e-6", "float_absolute_tolerance", "1e-3"}, "conflicts"},
        {{"float_relative_tolerance", "1", "float_tolerance", "1"}, "conflicts"},
        {{"float_relative_tolerance", "1", "float_relative_tolerance", "1"}, "conflicts"},
        {{"float_tolerance"}, "has no value"},
        {{"float_tolerance", "-1"}, "not negative"},
        {{"float_tolerance", "nan"}, R"(cannot be "nan")"},
        {{"float_tolerance", ""}, R"(cannot be "")"}};
    for (const auto& [arguments, part] : mistakes) {
        EXPECT_THAT(argument_error("tokens", arguments), Optional(HasSubstr(part)));
        expect_judge_error(check_texts("tokens", "1", "1", arguments), part);
    }
    EXPECT_THAT(argument_error("exact", Arguments{"case_sensitive"}),
                Optional(HasSubstr("takes no arguments")));
    expect_judge_error(check_texts("diff", "1", "1"),
                       R"(unknown checker "diff"; use exact, count, tokens or lines)");
    for (const std::string& checker : names()) {
        EXPECT_EQ(argument_error(checker, {}), std::nullopt);
    }
}

}  // namespace
}  // namespace checkers::test
