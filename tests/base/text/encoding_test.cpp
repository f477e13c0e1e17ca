#include "judge/base/text/encoding.hpp"

#include <rapidcheck.h>

#include <utility>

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
        std::string text;
        append_utf8(text, value);
        const bool is_surrogate = value >= 0xD800 && value <= 0xDFFF;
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
