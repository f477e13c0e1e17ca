#include "judge/statement/terminal_text.hpp"

#include <gmock/gmock.h>

#include <random>

#include "judge/base/text/text.hpp"
#include "judge/statement/maths_text.hpp"
#include "judge/statement/read/markdown.hpp"

namespace judge::statement {
namespace {

std::string markdown_text(std::string_view markdown, const TextStyle& style) {
    return terminal_text(read_markdown_text(markdown), style);
}

TEST(MathsText, ReadsAsItWouldBeTypeset) {
    for (const auto& [latex, text] : std::vector<std::pair<std::string, std::string>>{
             {R"(1\le a_i\leq 2\cdot10^{18})", "1 ≤ aᵢ ≤ 2 · 10¹⁸"},
             {R"(10^9+7, 10^{-6}, 10^18)", "10⁹+7, 10⁻⁶, 10¹8"},
             {R"(a_{i,j} + 2^{a+b} + x_y)", "a_(i,j) + 2^(a+b) + x_y"},
             {R"(\frac{n(n+1)}{2} - \frac12 n)", "(n(n+1))/2 - (1/2) n"},
             {R"(\left\lfloor \sqrt{n+1} \right\rfloor)", "⌊√(n+1)⌋"},
             {R"(\sum_{i=1}^{n} \binom{n}{i} \pmod{p})", "∑ᵢ₌₁ⁿ C(n, i) (mod p)"},
             {R"(100\,000 < 1{,}000{,}000)", "100 000 < 1,000,000"},
             {R"(O(n \log n), \{1, \dots, n\}, 90^\circ)", "O(n log n), {1, …, n}, 90°"},
             {R"(\texttt{a\_b} \text{ if } x \not= \mathbb{Z})", "a_b if x ≠ ℤ"},
             {R"(\begin{cases} 1 & n = 0 \\ 2 & n > 0 \end{cases})", "{ 1 n = 0; 2 n > 0 }"},
             {R"(\strange{x^2}{y})", R"(\strange{x²}{y})"}}) {
        EXPECT_EQ(maths_text(latex), text);
    }
}

TEST(MathsText, SurvivesAnyNesting) {
    EXPECT_THAT(maths_text(std::string(100'000, '{') + "x"), testing::EndsWith("x"));
    EXPECT_THAT(maths_text(replace_all(std::string(100'000, '.'), ".", "\\frac") + "x"),
                testing::HasSubstr("x"));
}

TEST(MarkdownText, AlignsTablesByWhatIsSeen) {
    EXPECT_EQ(markdown_text("| Name | Points |\n|:-|-:|\n| 数列 | 5 |\n| $n^2$ | 100 |\n", {}),
              "Name  Points\n────  ──────\n数列       5\nn²       100\n");
}

TEST(MarkdownText, WrapsCellsAndParagraphsButNotCode) {
    EXPECT_EQ(
        markdown_text(
            "| A | B |\n|-|-|\n| 1 | one two three four five six |\n\nThe two\nnumbers are `1  2` and so on",
            {.width = 22}),
        "A  B\n─  ───────────────────\n1  one two three four\n   five six\n\nThe two numbers are\n`1  2` and "
        "so on\n");
}

TEST(MarkdownText, ADrawingIsNoTable) {
    EXPECT_EQ(markdown_text("```\n|a|b|\n|-|-|\n```\n", {}), "    |a|b|\n    |-|-|\n");
}

TEST(MarkdownText, ShowsListsQuotesLinksAndDisplayedMaths) {
    EXPECT_EQ(
        markdown_text(
            "3. a\n   - b\n4. c\n\n> d &le; &lt;\n\n[e](https://example.org) $$x^2$$ f<!-- greedy -->", {}),
        "3. a\n   • b\n4. c\n\n│ d ≤ <\n\ne (https://example.org)\n    x²\nf\n");
}

TEST(MarkdownText, NoTextCanSteerATerminal) {
    const std::vector<std::string> pieces{
        "\033", "&#27;", "&#x9b;", "&#1;", "&#10;", "&#0;",    "\x01", "$",  "$$", "\\",    "{",
        "}",    "^",     "|",      "\n",   "\n\n",  "|-|-|\n", "- ",   "> ", "`",  "```\n", "*",
        "[",    "](",    ")",      "![",   "é",     "\xFF",    "a",    " ",  "# "};
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases each time
    for (int round = 0; round < 1000; ++round) {
        std::string markdown;
        for (int count = 0; count < 30; ++count) {
            markdown += pieces[random() % pieces.size()];
        }
        const std::string text = markdown_text(markdown, {.width = 30});
        ASSERT_EQ(printable(text), text) << markdown;
    }
}

}  // namespace
}  // namespace judge::statement
