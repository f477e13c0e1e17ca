#include "generators/judge_validator.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>

namespace {

using judge::Reader;

struct Verdict {
    int exit_code;
    std::string message;
};

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

using File = std::unique_ptr<std::FILE, CloseFile>;

template <class ReadInput>
Verdict run_validator(std::string text, ReadInput read_input) {
    std::array<char, 256> message{};
    const File source(fmemopen(text.data(), text.size(), "r"));
    const File messages(fmemopen(message.data(), message.size(), "w"));
    const int exit_code = judge::validate(read_input, source.get(), messages.get());
    std::fflush(messages.get());
    return {.exit_code = exit_code, .message = message.data()};
}

void read_pair_then_single(Reader& input) {
    input.integer("a", -5, 20);
    input.space();
    input.integer("b", 0, 9);
    input.newline();
    input.integer("c");
    input.newline();
}

std::string complaint(const std::string& text) {
    const Verdict verdict = run_validator(text, read_pair_then_single);
    EXPECT_EQ(verdict.exit_code, 43);
    return verdict.message;
}

TEST(Validator, AcceptsExactInputSilently) {
    for (const char* text : {"-5 0\n-2147483648\n", "20 9\n2147483647\n"}) {
        const Verdict verdict = run_validator(text, read_pair_then_single);
        EXPECT_EQ(verdict.exit_code, 42);
        EXPECT_EQ(verdict.message, "");
    }
}

TEST(Validator, RefusesValuesJustOutOfRange) {
    EXPECT_EQ(complaint("-6 0\n0\n"), "line 1, column 1: a must be from -5 to 20, found -6\n");
    EXPECT_EQ(complaint("20 10\n0\n"), "line 1, column 4: b must be from 0 to 9, found 10\n");
    EXPECT_THAT(complaint("1 1\n2147483648\n"), testing::StartsWith("line 2, column 1: c must be from"));
}

TEST(Validator, ReadsAWordOfItsAlphabetAndLength) {
    const auto read = [](Reader& input) { EXPECT_EQ(input.word("s", "a-c#-", 2, 4), "a-#c"); };
    EXPECT_EQ(run_validator("a-#c", read).exit_code, 42);
    EXPECT_EQ(run_validator("a-#cd", read).exit_code, 43);
    EXPECT_EQ(run_validator("ad", read).message,
              "line 1, column 1: s must have 2 to 4 characters from a-c#-, found 1\n");
    EXPECT_EQ(run_validator("aaaaa", read).exit_code, 43);
}

TEST(Validator, ReadsADecimalOnlyInItsPlainSpelling) {
    const auto read = [](Reader& input) { input.decimal("x", -1.5, 10, 2); };
    for (const char* text : {"-1.5", "-1.50", "0", "0.00", "-0.01", "10", "10.00"}) {
        EXPECT_EQ(run_validator(text, read).exit_code, 42) << text;
    }
    for (const char* text : {"-1.51", "10.01", "0.001", "", "-", ".5", "-.5", "5.", "+1", "01", "00.5", "-0",
                             "-0.0", "1e0", "1.2.3", "--1", "1-", "nan"}) {
        EXPECT_EQ(run_validator(text, read).exit_code, 43) << text;
    }
    EXPECT_EQ(Reader("2.25").decimal("x", 0, 3, 2), 2.25);
}

TEST(Validator, AbridgesAHugeNumber) {
    EXPECT_EQ(complaint(std::string(1000, '9')),
              "line 1, column 1: a must be from -5 to 20, found " + std::string(24, '9') + "...\n");
}

TEST(Validator, RefusesOtherSpellingsOfANumber) {
    EXPECT_EQ(complaint("01"), "line 1, column 1: a has a leading zero\n");
    EXPECT_EQ(complaint("-01"), "line 1, column 1: a has a leading zero\n");
    EXPECT_EQ(complaint("-0"), "line 1, column 1: a is -0\n");
    EXPECT_EQ(complaint("+1"), "line 1, column 1: expected an integer (a), found '+'\n");
    EXPECT_EQ(complaint("-"), "line 1, column 1: expected an integer (a), found '-'\n");
    EXPECT_EQ(complaint("1.0"), "line 1, column 2: expected a space, found '.'\n");
}

TEST(Validator, RefusesLooseSpacing) {
    EXPECT_EQ(complaint("1  2\n3\n"), "line 1, column 3: expected an integer (b), found a space\n");
    EXPECT_EQ(complaint("1\t2\n3\n"), "line 1, column 2: expected a space, found a tab\n");
    EXPECT_EQ(complaint("1 2\n3 \n"), "line 2, column 2: expected a newline, found a space\n");
    EXPECT_EQ(complaint("1 2\r\n3\r\n"), "line 1, column 4: expected a newline, found a carriage return\n");
}

TEST(Validator, RequiresTheEndExactlyAfterTheLastNewline) {
    EXPECT_EQ(complaint("1 2\n"), "line 2, column 1: expected an integer (c), found the end of the input\n");
    EXPECT_EQ(complaint("1 2\n3"), "line 2, column 2: expected a newline, found the end of the input\n");
    EXPECT_EQ(complaint("1 2\n3\n\n"), "line 3, column 1: expected the end of the input, found a newline\n");
}

TEST(Validator, ShowsUnprintableBytesInHex) {
    EXPECT_EQ(complaint("\xef\xbb\xbf"), "line 1, column 1: expected an integer (a), found byte 0xef\n");
    EXPECT_EQ(complaint(std::string("1 2\n3\n") + '\0'),
              "line 3, column 1: expected the end of the input, found byte 0x00\n");
}

TEST(Validator, ReportsAProblemsOwnRuleAtAKeptPosition) {
    const Verdict verdict = run_validator("1 3\n", [](Reader& input) {
        input.integer("a");
        input.space();
        const judge::Position where = input.position();
        const int b = input.integer("b");
        input.newline();
        if (b % 2 != 0) {
            throw judge::InvalidInput(where, "b is odd");
        }
    });
    EXPECT_EQ(verdict.exit_code, 43);
    EXPECT_EQ(verdict.message, "line 1, column 3: b is odd\n");
}

TEST(ValidatorReader, RefusesANegativeUnsignedNumber) {
    EXPECT_THROW(Reader("-1").integer<std::uint64_t>("n"), judge::InvalidInput);
}

RC_GTEST_PROP(ValidatorReader, ReadsBackAnyInteger, (std::int64_t value)) {
    Reader input(std::to_string(value));
    RC_ASSERT(input.integer<std::int64_t>("n") == value);
    RC_ASSERT(input.at_end());
}

RC_GTEST_PROP(ValidatorReader, AcceptsOnlyTheUsualSpelling, ()) {
    const auto text =
        *rc::gen::resize(4, rc::gen::container<std::string>(rc::gen::elementOf(std::string("-+ 019"))));
    Reader input(text);
    try {
        const int value = input.integer("n");
        input.end();
        RC_ASSERT(std::to_string(value) == text);
    } catch (const judge::InvalidInput&) {
        RC_SUCCEED("refused");
    }
}

}  // namespace
