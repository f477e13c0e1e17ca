#include "judge/toolchain/language.hpp"
#include "judge/toolchain/source/entry_point.hpp"
#include "judge/toolchain/source/java_source.hpp"
#include "tests/support/expectations.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

std::vector<toolchain::Language> table_with(const std::string& yaml) {
    const Scratch scratch;
    std::vector<toolchain::Language> table = toolchain::languages();
    toolchain::read_languages(scratch.write("languages.yaml", yaml), table);
    return table;
}

TEST(LanguageTable, AUsersRowChangesOrExtendsAnother) {
    const auto table = table_with("cpp: {flags: [-std=c++20]}\ncpp98: {like: cpp, flags: [-std=c++98]}\n");
    EXPECT_THAT(table.front().flags, ElementsAre("-std=c++20"));
    EXPECT_EQ(table.front().compiler, "g++");
    EXPECT_EQ(table.back().id, "cpp98");
    EXPECT_EQ(table.back().code, "cpp");
}

TEST(LanguageTable, AUsersWholeRowForALaterLanguageTakesNothingFromOurs) {
    const auto launcher_after = [](const char* row) {
        const std::vector<toolchain::Language> table = table_with(row);
        return std::ranges::find(table, "go", &toolchain::Language::id)->launcher;
    };
    EXPECT_TRUE(launcher_after("go: {extensions: [.go], compiler: gccgo, run: [./a.out]}").empty());
    EXPECT_FALSE(launcher_after("go: {compiler: /usr/local/go/bin/go}").empty());
}

TEST(LanguageTable, AMistakeIsRefusedWithItsLine) {
    for (const auto& one : {std::pair{"\ncpp: {flag: [x]}", "Did you mean \"flags\""},
                            {"\ngo: {like: golang}", "no language \"golang\""},
                            {"\nzig: {extensions: [.zig]}", "needs extensions, a compiler and a run command"},
                            {"\ncpp: {readable: [/]}", "beneath /"}}) {
        const Diagnostic refusal = refusal_of([&] { table_with(one.first); });
        EXPECT_EQ(refusal.code, "bad-languages");
        EXPECT_EQ(refusal.line, 2);
        EXPECT_THAT(refusal.message + refusal.hint, HasSubstr(one.second));
    }
}

TEST(JavaOutline, SeesThroughCommentsAndLiterals) {
    const toolchain::JavaOutline outline = toolchain::outline_of_java(R"(package a . b; // public class No {
        /* public class Nor { */ class Helper { char c = '{', d = '\''; String s = "\" public class Not {"; }
        public final class Yes<T extends Comparable<T>> {
            Object kind = Yes.class; void main(int unrelated) {}
            static class Inner { static public void main(String... words) {} }
        })");
    EXPECT_EQ(outline.public_type, "Yes");
    EXPECT_THAT(outline.main_classes, ElementsAre("a.b.Yes$Inner"));
}

TEST(EntryPoint, IsTheUsualNameOrTheOnlyCandidate) {
    const auto start_of = [](std::map<std::string, std::string> files) {
        return toolchain::entry_point_of(
            {.name = {}, .language = "python3", .files = std::move(files), .is_directory = true});
    };
    EXPECT_EQ(start_of({{"a.py", ""}, {"notes.txt", ""}}), "a.py");
    EXPECT_EQ(start_of({{"a.py", ""}, {"lib/main.py", ""}, {"main.py", ""}}), "main.py");
    EXPECT_EQ(start_of({{"a.py", ""}, {"b.py", "if __name__ == '__main__': pass"}}), "b.py");
    EXPECT_EQ(start_of({{"a.py", ""}, {"b.py", ""}}), "");
}

}  // namespace
}  // namespace judge::test
