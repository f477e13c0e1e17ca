#include "judge/package/archive/file_bundle.hpp"
#include "judge/statement/html.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

TEST(StatementHtml, KeepsHtmlAsTextAndLinksOnlyToTheWebOrToItsOwnFiles) {
    const std::string html = web::markdown_html(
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

TEST(SubmittedArchive, IsRefusedIfItEscapesLinksRepeatsOrSwells) {
    const auto code_for = [](const std::vector<ZipEntry>& entries) {
        return refusal_of([&] { package::require_tree(package::unzipped(zip_of(entries), kibibytes(1))); })
            .code;
    };
    EXPECT_EQ(code_for({{.name = "./src\\a.cpp"}, {.name = "__MACOSX/._a"}}), "nothing thrown");
    EXPECT_EQ(code_for({{.name = "../a.cpp"}}), "bad-file-name");
    EXPECT_EQ(code_for({{.name = "a"}, {.name = "a/b"}}), "bad-file-name");
    EXPECT_EQ(code_for({{.name = "a.cpp", .content = "b", .is_link = true}}), "bad-archive");
    EXPECT_EQ(code_for({{.name = "a.cpp"}, {.name = "./a.cpp"}}), "bad-archive");
    EXPECT_EQ(code_for({{.name = "a.cpp", .content = std::string(1025, ' ')}}), "too-large");
}

}  // namespace
}  // namespace judge::test
