#include "judge/base/text/encoding.hpp"

#include <rapidcheck.h>

#include <utility>

#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/saved_text.hpp"

namespace judge::test {
namespace {

TEST(Encoding, EveryWayOfSavingReadsAsThePlainText) {
    const std::string text = "int main() {\n\n\treturn 0;\n}\n";
    for (const auto& [way, bytes] : ways_to_save(text)) {
        EXPECT_EQ(plain_text(bytes), text) << way;
    }
}

TEST(Encoding, Utf16KeepsCharactersBeyondAsciiAndMarksBrokenOnes) {
    EXPECT_EQ(plain_text("\xFF\xFE\x7C\x01\x3D\xD8\x01\xDE"), "ż😁");
    EXPECT_EQ(plain_text("\xFF\xFE\x3D\xD8\x7C\x01"), "\uFFFDż");
}

TEST(Encoding, WideTextWithNoMarkIsReportedAndNotGuessedAt) {
    for (const auto& [way, bytes] : unmarked_ways_to_save("a: 7\n")) {
        EXPECT_FALSE(has_bom_or_crlf(bytes)) << way;
        EXPECT_THAT(refusal_of([&] { Yaml::parse(bytes, "a.yaml"); }).message,
                    HasSubstr("no byte-order mark"))
            << way;
    }
    for (const auto& [way, bytes] : ways_to_save("a: 7\n")) {
        EXPECT_FALSE(is_unmarked_wide_text(bytes)) << way;
    }
}

TEST(Encoding, BinaryDataIsNotTakenForWideText) {
    using namespace std::string_literals;
    for (const std::string& bytes :
         {"\0"s, "\1\0"s, "\5\0\0\0"s, "ab\n\0cd"s, "\n\0\xE8\3\xD0\7"s, std::string(5000, '\0')}) {
        EXPECT_FALSE(is_unmarked_wide_text(bytes)) << printable(bytes);
    }
}

TEST(Encoding, ANameIsOnlyAName) {
    for (const char* name :
         {"", "klingon", "gbk//IGNORE", "gbk//", "utf-8//TRANSLIT", "../gbk", "gbk,", "gbk ", "."}) {
        EXPECT_EQ(refusal_of([&] { to_utf8("a", name); }).code, "unknown-encoding") << name;
    }
}

TEST(Encoding, BytesThatMeanNothingAreMarked) {
    EXPECT_EQ(to_utf8("a\xFF-\xD6", "gbk"), "a\uFFFD-\uFFFD");
    EXPECT_EQ(with_stray_bytes_as_latin1("\xE9 ż \xC5"), "é ż Å");
}

TEST(Encoding, TextLongerThanAnyBufferIsConvertedWhole) {
    const std::string dots(100'000, '.');
    EXPECT_TRUE(to_utf8(replace_all(dots, ".", "\xD6\xD0"), "gbk") == replace_all(dots, ".", "中"));
}

TEST(Encoding, YamlReadsThePairsOfEscapesThatJsonWrites) {
    EXPECT_EQ(Yaml::parse(R"("\ud83d\ude01\uD83D\uDE01 \ud55c\ud55c \\ud83d")", {}).text(),
              "😁😁 한한 \\ud83d");
}

TEST(Encoding, LegacyEncodingsAreLeftAlone) {
    for (const std::string text : {"// caf\xE9\n", "// \xBB\xCA\xBA\xF3\n", "", "a"}) {
        EXPECT_EQ(plain_text(text), text);
    }
}

TEST(Encoding, EachScalarValueSurvivesUtf8) {
    EXPECT_TRUE(rc::check([] {
        const unsigned bits = *rc::gen::element(7U, 8U, 11U, 12U, 16U, 17U, 21U);
        const char32_t value =
            *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0U, 1U << bits)) % 0x110000;
        // Three bytes spell a surrogate, which no conversion would write.
        const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
        const std::string text =
            is_surrogate ? std::string{'\xED', static_cast<char>(0x80 | (value >> 6U & 0x3FU)),
                                       static_cast<char>(0x80 | (value & 0x3FU))}
                         : to_utf8(std::string{'\0', static_cast<char>(value >> 16U),
                                               static_cast<char>(value >> 8U), static_cast<char>(value)},
                                   "UTF-32BE");
        RC_ASSERT(is_utf8(text) != is_surrogate);
        const CodePoint read = first_code_point(text).value_or(CodePoint{.value = 0, .length = 0});
        RC_ASSERT(is_surrogate || (read.value == value && read.length == text.size()));
    }));
}

TEST(Encoding, MalformedUtf8IsRecognised) {
    for (const char* bytes :
         {"\x80", "\xC0\xAF", "\xE0\x80\xAF", "\xE2\x82", "\xC3(", "\xF4\x90\x80\x80", "\xFF"}) {
        EXPECT_FALSE(is_utf8(bytes)) << bytes;
    }
}

TEST(Encoding, PlainTextOfAnyBytesHasNoCarriageReturn) {
    EXPECT_TRUE(rc::check([] {
        const std::string start = *rc::gen::element<std::string>("", "\xFF\xFE", "\xFE\xFF", "\xEF\xBB\xBF");
        const auto rest =
            *rc::gen::container<std::string>(rc::gen::element('\r', '\n', '\0', 'a', '\xD8', '\xDC'));
        RC_ASSERT(plain_text(start + rest).find('\r') == std::string::npos);
    }));
}

TEST(Encoding, ConvertingInPiecesGivesTheSameText) {
    EXPECT_TRUE(rc::check([] {
        using namespace std::string_literals;
        // Long enough to settle the encoding, as the first piece of a file is.
        const std::string start = *rc::gen::element("plain text"s, "\xFF\xFEz\0z\0"s, "\xEF\xBB\xBFtext"s);
        const auto rest =
            *rc::gen::container<std::string>(rc::gen::element('\r', '\n', '\0', 'a', '\x1A', '\xD8', '\xDC'));
        std::size_t taken = 0;
        bool started = false;
        const auto read = [&] {
            const std::size_t from = taken;
            if (!std::exchange(started, true)) {
                return std::string(start);
            }
            taken = std::min(rest.size(), from + *rc::gen::inRange<std::size_t>(1, 6));
            return rest.substr(from, taken - from);
        };
        std::string text;
        convert_to_plain_text(read, [&](std::string_view piece) { text += piece; });
        RC_ASSERT(text == plain_text(start + rest));
    }));
}

TEST(Encoding, ABinaryIsToldFromASourceWithAStrayControlCharacter) {
    EXPECT_TRUE(looks_binary("\177ELF and then text"));
    EXPECT_TRUE(looks_binary("MZ\1\2\3\4 and then text"));
    EXPECT_FALSE(looks_binary("puts(\"\033[1m\");\f\n"));
    EXPECT_FALSE(looks_binary(""));
}

}  // namespace
}  // namespace judge::test
