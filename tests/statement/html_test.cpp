#include "judge/statement/html.hpp"

#include "judge/base/text/text.hpp"
#include "judge/statement/read/markdown.hpp"
#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

std::string markdown_page(std::string_view markdown) {
    return statement::html_of(
        statement::read_markdown_text(markdown),
        {.link = [](const std::string& target) { return target == "f 1.txt" ? "/files/f" : ""; }});
}

TEST(StatementHtml, KeepsHtmlAsTextAndLinksOnlyToTheWebOrToItsOwnFiles) {
    EXPECT_EQ(
        markdown_page("<script>a</script> <!-- secret --> [b](javascript:alert(1)) [c](JaVa&#x53;cript:x) "
                      "[d](https://example.org/?a=1&b) "
                      "![e](https://example.org/e.png) [f](f%201.txt) $a<b$ `<a href=\"x\">`"),
        R"(<p>&lt;script&gt;a&lt;/script&gt;  <a>b</a> <a>c</a> <a href="https://example.org/?a=1&amp;b">d</a> )"
        R"(<i>[A figure that cannot be shown: e]</i> <a href="/files/f">f</a> <x-equation>a&lt;b</x-equation> )"
        "<code>&lt;a href=&quot;x&quot;&gt;</code></p>\n");
}

TEST(StatementHtml, MarkdownHasNotesSimpleTagsAndADirection) {
    EXPECT_EQ(markdown_page("x<sup>2</sup><br>y[^a] if a<b and c>d\n\n[^a]: Small."),
              "<p>x<sup>2</sup><br>\ny<sup><a href=\"#note-1\">1</a></sup> if a&lt;b and c&gt;d</p>\n"
              "<ol class=\"notes\">\n<li id=\"note-1\"><p>Small.</p>\n</li>\n</ol>\n");
    EXPECT_EQ(markdown_page("$a$ שלום"), "<p dir=\"rtl\"><x-equation>a</x-equation> שלום</p>\n");
}

TEST(StatementHtml, AnUnevenTableLosesNoCell) {
    EXPECT_EQ(
        replace_all(markdown_page("Limits:\n| a | b |\n|-:|\n| $|s|$ | c | d |\n"), "\n", ""),
        R"(<p>Limits:</p><table><tr><th align="right">a</th><th>b</th><th></th></tr>)"
        R"(<tr><td align="right"><x-equation>\vert s\vert</x-equation></td><td>c</td><td>d</td></tr></table>)");
    EXPECT_EQ(markdown_page("```\n|a|\n|-|\n```"), "<pre><code>|a|\n|-|\n</code></pre>\n");
    EXPECT_EQ(statement::read_markdown_text("a\n|b|\n|-|\n|$\\odd$|").losses.at(0).line, 4);
}

TEST(StatementHtml, MathJaxDelimitersAreMathsOutsideCode) {
    EXPECT_EQ(markdown_page(R"(\\(a\\) `\\(b\\)` \[c\] ~~d~~ <a href="javascript:e">f</a>)"),
              R"(<p><x-equation>a</x-equation> <code>\\(b\\)</code> [c] <del>d</del> <a>f</a></p>)"
              "\n");
}

TEST(StatementHtml, WhatMarkdownCannotShowIsReportedWithItsLine) {
    std::vector<int> lines;
    for (const Diagnostic& loss :
         statement::read_markdown_text("a\n\n![b](b.png)\n\n$\\odd$\n\n<td>c</td>").losses) {
        lines.push_back(loss.line);
    }
    EXPECT_EQ(lines, (std::vector{3, 5, 7}));
}

}  // namespace
}  // namespace judge::test
