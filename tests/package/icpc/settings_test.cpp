#include "judge/base/text/text.hpp"
#include "judge/package/reader.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/saved_text.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

constexpr std::string_view least_yaml = "problem_format_version: 2025-09\nlimits:\n  time_limit: 2.5\n";

TEST(Settings, HaveDefaults) {
    const Scratch scratch;
    scratch.write_sum_package();
    scratch.write("sum/problem.yaml", least_yaml);
    const Problem problem = package::read_package(scratch / "sum/");
    EXPECT_THAT(
        (Words{problem.id, problem.name, problem.checker, to_text(problem.limits.time),
               to_text(problem.limits.memory), to_text(problem.limits.output), to_text(problem.limits.code)}),
        ElementsAre("sum", "sum", "tokens", "2.5 s", "2048 MiB", "8 MiB", "256 KiB"));
    EXPECT_FALSE(problem.allow_file_writing);
}

TEST(Settings, AreReadInEveryFormThatTheFormatAllows) {
    const Scratch scratch;
    scratch.write_sum_package();
    scratch.write("sum/problem.yaml", std::string(least_yaml) + R"(  output: 3
  code: 5
  compilation_time: 7
  compilation_memory: 900
type: [pass-fail]
name: {de: Summe, en: Sum}
source: [One, {name: Two, url: "https://example.org"}]
languages: all
license:
constants: {n: 10, big: {value: 5000, tex: "5\\,000"}}
)");
    const Problem problem = package::read_package(scratch / "sum");
    EXPECT_THAT((Words{problem.name, to_text(problem.limits.output), to_text(problem.limits.code),
                       to_text(problem.limits.compile_time), to_text(problem.limits.compile_memory)}),
                ElementsAre("Sum", "3 MiB", "5 KiB", "7 s", "900 MiB"));
    EXPECT_THAT(problem.sources, ElementsAre("One", "Two"));
    EXPECT_THAT(problem.languages, IsEmpty());
    EXPECT_EQ(replace_each("{{n}} {{n.value}} {{big}} {{big.tex}} {{other}}", problem.constants),
              "10 10 5000 5\\,000 {{other}}");
}

TEST(Settings, DoNotDependOnHowTheFilesWereSaved) {
    const Scratch scratch;
    scratch.write_sum_package();
    const auto judge_yaml =
        ways_to_save("---\nchecker: exact\naliases: 7\nhints:\n  - |\n    a\n    b\n---\n");
    const auto header = ways_to_save("int a;\nint b;\n");
    for (const auto& [way, bytes] : ways_to_save(least_yaml)) {
        scratch.write("sum/problem.yaml", bytes);
        scratch.write("sum/judge.yaml", judge_yaml.at(way));
        scratch.write("sum/include/cpp/a.h", header.at(way));
        const Problem problem = package::read_package(scratch / "sum");
        EXPECT_THAT((Words{to_text(problem.limits.time), problem.checker, problem.aliases.at(0),
                           problem.hints.at(0).text}),
                    ElementsAre("2.5 s", "exact", "7", "a\nb\n"))
            << way;
        EXPECT_THAT(problem.included_files.at("cpp").at("a.h"), StartsWith("int a;\nint b;")) << way;
    }
}

TEST(Settings, TheStatementIsTextBeforePdfAndEnglishBeforeOthers) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package();
    scratch.write("sum/statement/problem.de.md", "");
    scratch.write("sum/statement/problem.en.pdf", "");
    for (const char* best : {"problem.en.md", "problem.de.md", "problem.en.pdf", ""}) {
        const fs::path statement = package::read_package(sum).statement;
        EXPECT_EQ(statement.filename(), best);
        fs::remove(statement);
    }
}

}  // namespace
}  // namespace judge::test
