#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/json.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/package/write/markdown_latex.hpp"
#include "judge/statement/html.hpp"
#include "judge/statement/read/markdown.hpp"
#include "tests/support/expectations.hpp"

namespace judge::test {
namespace {

std::string times(std::size_t count, std::string_view piece) {
    std::string text;
    for (std::size_t made = 0; made < count; ++made) {
        text += piece;
    }
    return text;
}

std::string yaml_refusal(const std::string& text) {
    return refusal_of([&] { Yaml::parse(text, "a.yaml"); }).message;
}

TEST(CostlyYaml, NamesTheDepth) {
    EXPECT_EQ(yaml_refusal(times(64, "[") + times(64, "]")), "");
    for (const std::string& text :
         {times(65, "[") + times(65, "]"), times(5000, "["), times(5000, "- ") + "a", times(5000, "{a: ")}) {
        EXPECT_THAT(yaml_refusal(text), HasSubstr("nested more than 64 deep"));
    }
}

TEST(CostlyYaml, NamesTheItemsAndTheAliases) {
    EXPECT_THAT(yaml_refusal("[" + times(500'000, "1,") + "1]"),
                HasSubstr("more than 500000 lines and items"));
    std::string doubling = "a0: &a0 [x, x]\n";
    for (int level = 1; level < 40; ++level) {
        doubling += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
        if (level == 10) {
            EXPECT_EQ(yaml_refusal(doubling), "");
        }
    }
    EXPECT_THAT(yaml_refusal(doubling), HasSubstr("aliases expand"));
}

TEST(CostlyJson, CountsValuesButNotTheCommasOfAString) {
    EXPECT_EQ(parse_json("[1,2,3]", 4).size(), 3U);
    EXPECT_EQ(parse_json(R"(["a,[,{,\",,"])", 2).size(), 1U);
    EXPECT_THAT(refusal_of([] { parse_json("[1,2,3,4]", 4); }).message, HasSubstr("more than 4 values"));
}

TEST(CostlyMarkdown, IsRefusedByBothRenderers) {
    const auto as_html = [](const std::string& text) {
        return statement::html_of(statement::read_markdown_text(text),
                                  {.link = [](const std::string& target) { return target; }});
    };
    const std::string definition = "[a]: " + times(50'000, "x") + "\n\n";
    EXPECT_THAT(as_html(definition + times(10, "[a] ")), HasSubstr("<a href="));
    const std::string table = times(100, "a|") + "\n" + times(100, "---|") + "\n" + times(50'000, "b|\n");
    for (const std::string& text :
         {definition + times(40'000, "[a] "), definition + times(40'000, "![a]\n\n"), table}) {
        EXPECT_EQ(refusal_of([&] { as_html(text); }).code, "too-large");
        EXPECT_EQ(refusal_of([&] { package::latex_of_markdown(text); }).code, "too-large");
    }
}

}  // namespace
}  // namespace judge::test
