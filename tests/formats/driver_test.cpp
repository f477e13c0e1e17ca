#include "judge/base/environment.hpp"
#include "judge/toolchain/language.hpp"
#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

// A driver that prints what the submission's function returns, and a submission whose function returns "ok".
struct DrivenLanguage {
    std::string language;
    std::string driver_name;
    std::string driver;
    std::string submission;
};

class Driver : public PackageSession, public testing::WithParamInterface<DrivenLanguage> {};

TEST_P(Driver, StartsTheProgramWhateverTheSubmissionIsCalled) {
    const DrivenLanguage& driven = GetParam();
    const toolchain::Language& language = toolchain::language_named(driven.language);
    if (!toolchain::find_tool(language.compiler)) {
        ASSERT_FALSE(environment_variable("JUDGE_TEST_ALL_LANGUAGES")) << "not installed";
        GTEST_SKIP() << "not installed; scripts/test --all-languages installs it";
    }
    put({{"problem.yaml",
          "problem_format_version: 2025-09\nlimits: {time_limit: 5, compilation_time: 120}\n"},
         {"include/" + language.code + "/" + driven.driver_name, driven.driver}});
    put_orders({{"secret/1", "pass"}});
    const std::string name = "mine" + language.extensions.front();
    scratch.write(name, driven.submission);
    EXPECT_EQ(outcome({"./p", name, "--language", language.id}), "AC: AC");
}

INSTANTIATE_TEST_SUITE_P(
    EachLanguage, Driver,
    testing::ValuesIn(std::vector<DrivenLanguage>{
        {"c", "grader.c", "#include <stdio.h>\nconst char* word(void);\nint main() { puts(word()); }",
         "const char* word(void) { return \"ok\"; }"},
        {"python3", "grader.py", "import task\nprint(task.word())",
         "def word(): return 'ok'\nif __name__ == '__main__': print('mine')"},
        {"java", "grader.java",
         "class grader { public static void main(String[] a) { System.out.println(Task.word()); } }",
         "public class Task { static String word() { return \"ok\"; }\n"
         "public static void main(String[] a) {} }"},
        {"kotlin", "grader.kt", "fun main() { println(word()) }", "fun word() = \"ok\""},
        {"pascal", "grader.pas", "uses Task;\nbegin writeln(word) end.",
         "UNIT Task;\ninterface function word: string;\n"
         "implementation function word: string; begin word := 'ok' end;\nend."},
        {"rust", "stub.rs", "mod task; fn main() { println!(\"{}\", task::word()); }",
         "pub fn word() -> &'static str { \"ok\" }"},
        {"go", "grader.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(word()) }",
         "package main\nfunc word() string { return \"ok\" }"},
        {"javascript", "grader.js", "const fs = require('fs');\nconsole.log(require('./task.js').word())",
         "exports.word = () => 'ok'"},
        {"ruby", "driver.rb", "require 'set'\nrequire_relative 'task'\nputs word", "def word() = 'ok'"},
        {"csharp", "Grader.cs",
         "class Grader { static void Main() { System.Console.WriteLine(Task.Word); } }",
         "class Task { public static string Word = \"ok\"; }"},
        {"haskell", "Grader.hs", "import Task\nmain = putStrLn word", "module Task where\nword = \"ok\""},
        {"ocaml", "grader.ml", "let () = Printf.printf \"%s\\n\" (Task.word ())", "let word () = \"ok\""}}),
    [](const auto& row) { return row.param.language; });

}  // namespace
}  // namespace judge::test
