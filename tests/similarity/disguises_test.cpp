#include <gmock/gmock.h>

#include <regex>

#include "judge/base/text/text.hpp"
#include "judge/similarity/similarity.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::similarity {
namespace {

// A fixture has four parts with "---" between them: the top, two routines, and the rest. A line that starts
// with "~" is a comment or dead code, which only the copy has.
struct Disguised {
    explicit Disguised(const std::string& fixture) {
        std::array<std::string, 4> plain;
        std::array<std::string, 4> padded;
        std::size_t part = 0;
        const std::string text = read_file(JUDGE_SOURCE_DIR "/tests/similarity/fixtures/" + fixture + ".txt");
        for (const std::string_view line : lines_of(text)) {
            if (line == "---") {
                ++part;
                continue;
            }
            const bool is_extra = line.starts_with('~');
            plain.at(part) += is_extra ? "" : std::string(line) + "\n";
            padded.at(part) += std::string(line.substr(is_extra ? 1 : 0)) + "\n\n";
        }
        original = plain[0] + plain[1] + plain[2] + plain[3];
        copy = padded[0] + padded[2] + padded[1] + padded[3];
        copy = std::regex_replace(copy, std::regex(R"(\b(weigh|climb|items|limit|total|pos|step|reader)\b)"),
                                  "my_$1_é");
        copy = replace_all(replace_all(replace_all(copy, "    ", "\t"), " + ", "+"), ", ", " ,  ");
        // The same kind of program, with other computations.
        unrelated = replace_all(replace_all(replace_all(original, "+", "*"), "2", "6"), "3", "8");
    }

    std::string original;
    std::string copy;
    std::string unrelated;
};

double score_between(const std::string& a, const std::string& b, const Syntax* syntax) {
    return compare({{.name = "a", .files = {{"a", a}}, .syntax = syntax},
                    {.name = "b", .files = {{"b", b}}, .syntax = syntax}},
                   {.threshold = 0})
        .pairs.at(0)
        .score;
}

// So a new language needs a fixture, unless it shares an old one's syntax.
TEST(Disguises, ChangeNothingInAnyLanguage) {
    std::vector<toolchain::Language> table;
    toolchain::read_languages(JUDGE_SOURCE_DIR "/judge/toolchain/languages.yaml", table);
    for (const toolchain::Language& language : table) {
        if (language.only_for_packages) {
            continue;
        }
        SCOPED_TRACE(language.id);
        const Disguised source(language.code == "python2" ? "python3" : language.code);
        EXPECT_EQ(score_between(source.original, source.copy, &language.syntax), 1);
        // No dead code is left in the copy, for with any the handout would not cover it.
        const Submission copy{.name = "", .files = {{"a", source.copy}}, .syntax = &language.syntax};
        const Submission base{.name = "", .files = {{"a", source.original}}, .syntax = &language.syntax};
        EXPECT_THAT(compare({copy, copy}, {.base = {base}, .threshold = 0}).matches.at(0),
                    testing::IsEmpty());
        EXPECT_LT(score_between(source.original, source.unrelated, &language.syntax), 0.95);
    }
}

TEST(Disguises, AreSeenThroughInALanguageWithoutSyntax) {
    for (const char* fixture : {"go", "javascript"}) {
        const Disguised source(fixture);
        const Syntax none;
        EXPECT_GT(score_between(source.original, source.copy, &none), 0.8) << fixture;
        EXPECT_GT(score_between(source.original, source.copy, nullptr), 0.8) << fixture;
    }
}

TEST(Disguises, OfStyleChangeNothing) {
    const Syntax* cpp = &toolchain::language_named("cpp").syntax;
    EXPECT_EQ(
        score_between(
            "int main() { int n; int s = 0; std::cin >> n; for (int i = 0; i < n; i++) if (i % 3 == n % 7) "
            "s += i * n - 4; else s--; std::cout << s / 2 + n; }",
            "using namespace std;\nint main()\n{\nlong long n;\nll s = 0;\ncin >> n;\n"
            "for (size_t i = 0; i < n; ++i)\n{\nif ((i % 3) == (n % 7))\n{\ns = s + i * n - 4;\n}\n"
            "else\n{\ns -= 1;\n}\n}\ncout << (s / 2) + n;\n}\n",
            cpp),
        1);
}

}  // namespace
}  // namespace judge::similarity
