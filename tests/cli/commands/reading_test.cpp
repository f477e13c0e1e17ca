#include "tests/cli/session.hpp"
#include "tests/cli/user_terminal.hpp"

namespace judge::test {
namespace {

using Reading = Session;

TEST_F(Reading, ListNamesTheBundledProblems) {
    const Json problems = json({"list"}, 0, "list")["problems"];
    EXPECT_EQ(column(problems, "id"), (Json{"chineseknight", "kings", "manmachine"}));
    EXPECT_THAT(text({"list"}, 0),
                testing::ContainsRegex("kings +1178 +1 s +256 MiB +80 +Kings That Do Not Touch"));
}

TEST_F(Reading, ShowGivesTheStatementAndOnlyTheSamples) {
    const Json shown = json({"show", "sum"}, 0, "show");
    EXPECT_EQ(shown["statement"], "Print $a + b$.\n");
    EXPECT_EQ(shown["samples"], Json::array({{{"name", "sample/1"}, {"input", "1 2\n"}, {"answer", "3\n"}}}));
}

TEST_F(Reading, ShowRendersMarkdownConstantsAndStandInsForSamples) {
    scratch.write_sum_package("sum", "constants: {most: 100}\n");
    scratch.write("sum/statement/problem.en.md",
                  "## Input\n$a \\le {{most}}$, `$x$`\n```\n$b$\n```\n![Map](m.svg)\n{{nextsample}}\n");
    scratch.write("sum/data/sample/1.out", "three\n");
    EXPECT_EQ(text({"show", "sum"}, 0),
              "Sum (sum)\nTime limit 1 s, memory limit 64 MiB\n\nInput\na ≤ 100, `$x$`\n\n    "
              "$b$\n\n[Figure: Map]\n"
              "\nSample input 1\n  1 2\n\nSample output 1\n  three\n");
}

TEST_F(Reading, ShowRendersLatexAndFitsATerminal) {
    fs::remove(scratch / "sum/statement/problem.en.md");
    scratch.write("sum/statement/problem.en.tex", R"(\problemname{Sum} % use a long
Print the sum of two numbers, of which none is larger than $10^{18}$.
\begin{tabular}{lr} Group & Points \\ \hline $a_1 \le 9$ & 5 \end{tabular})");
    UserTerminal terminal(judge_words({"show", "sum"}), options, 40);
    EXPECT_EQ(terminal.wait().exit_code, 0);
    EXPECT_THAT(replace_all(terminal.screen(), "\r", ""),
                HasSubstr("\n\nPrint the sum of two numbers, of which\nnone is larger than 10¹⁸.\n\n"
                          "Group   Points\n──────  ──────\na₁ ≤ 9       5\n"));
}

TEST_F(Reading, TheEditorialOpensOnceAllTestsPassOrWhenSpoilt) {
    use_own_cache();
    const Words editorial{"show", "sum", "--editorial"};
    EXPECT_EQ(text(editorial, 0), "This package has no editorial.\n");
    scratch.write("sum/solution/solution.en.md", "Add in $O(n^2)$.\n");
    grade({"sum", "wrong.cpp"}, 1);
    grade({"sum", "wrong.cpp", "--samples"}, 0);
    grade({"sum", "wrong.cpp", "--tolerance", "2"}, 0);
    grade({"sum", "right.cpp", "--time-limit", "60"}, 0);
    EXPECT_EQ(text({"show", "sum", "--editorial", "--spoil"}, 0), "Add in O(n²).\n");
    EXPECT_THAT(text(editorial, 1), HasSubstr("add --spoil"));
    EXPECT_EQ(json(editorial, 1, "editorial")["editorial"], nullptr);
    grade({"sum", "right.cpp"}, 0);
    EXPECT_EQ(json(editorial, 0, "editorial")["editorial"], "Add in $O(n^2)$.\n");
    EXPECT_THAT(text({"show", "sum"}, 0), testing::Not(HasSubstr("Add in")));
}

TEST_F(Reading, KingsLastTwoHintsOpenAfterAnAttemptAtKingsWhateverItsVerdict) {
    use_own_cache();
    scratch.write("a.cpp", "nope");
    grade({"sum", "a.cpp"}, 1);
    json({"grade", "kings", "absent.cpp"}, 2, "error");
    const Json before = json({"hint", "kings"}, 0, "hint")["hints"];
    EXPECT_EQ(column(before, "open"), (Json{true, true, false, false}));
    EXPECT_EQ(before[3]["text"], nullptr);
    EXPECT_THAT(text({"hint", "kings", "3"}, 1), StartsWith("Hint 3 of 4\nOpens after an attempt"));

    EXPECT_EQ(grade({"1178", "a.cpp", "--samples"}, 1)["verdict"], "CE");
    const Json after = json({"hint", "kings"}, 0, "hint")["hints"];
    EXPECT_EQ(column(after, "open"), (Json{true, true, true, true}));
    EXPECT_THAT(text({"hint", "kings", "3"}, 0), HasSubstr(after[2]["text"].get<std::string>()));
}

TEST_F(Reading, AProblemWithoutHintsSaysSo) {
    EXPECT_EQ(text({"hint", "sum"}, 0), "This problem has no hints.\n");
}

TEST_F(Reading, EachCommandsHelpHasExamples) {
    const std::string overview = text({"--help"}, 0);
    EXPECT_THAT(overview, testing::ContainsRegex("Examples:\n  judge test .*\n  judge run "));
    EXPECT_EQ(json({"--help"}, 0, "help")["help"], overview);
    EXPECT_EQ(text({"help"}, 0), overview);
    for (const std::string command : {"grade", "check", "list", "show", "hint", "generate", "doctor"}) {
        EXPECT_THAT(overview, HasSubstr("\n  " + command + " "));
        EXPECT_THAT(text({command, "--help"}, 0), HasSubstr("Examples:\n  judge " + command));
        EXPECT_EQ(text({"help", command}, 0), text({command, "-h"}, 0));
    }
}

TEST_F(Reading, TheVersionIsTheSameInBothForms) {
    const std::string version = json({"--version"}, 0, "version")["version"];
    EXPECT_EQ(text({"--version"}, 0), "judge " + version + "\n");
    EXPECT_EQ(valid_report(text({"--version", "--json=true"}, 0), "version")["version"], version);
}

}  // namespace
}  // namespace judge::test
