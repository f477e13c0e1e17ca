#include "judge/statement/html.hpp"
#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

TEST(StatementHtml, KeepsHtmlAsTextAndLinksOnlyToTheWebOrToItsOwnFiles) {
    const std::string html = statement::markdown_html(
        "<script>a</script> <!-- secret --> [b](javascript:alert(1)) [c](JaVa&#x53;cript:x) "
        "[d](https://example.org/?a=1&b) "
        "![e](https://example.org/e.png) ![f](f.png) $a<b$ `<a href=\"x\">`",
        [](const std::string& target) { return target == "f.png" ? "/files/f.png" : ""; });
    EXPECT_EQ(
        html,
        R"(<p>&lt;script&gt;a&lt;/script&gt;  <a>b</a> <a>c</a> <a href="https://example.org/?a=1&amp;b">d</a> )"
        R"(<img alt="e"> <img src="/files/f.png" alt="f"> <x-equation>a&lt;b</x-equation> )"
        "<code>&lt;a href=&quot;x&quot;&gt;</code></p>\n");
}

}  // namespace
}  // namespace judge::test
