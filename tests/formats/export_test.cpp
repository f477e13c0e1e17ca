#include "judge/base/environment.hpp"
#include "judge/package/write/markdown_latex.hpp"
#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

using Export = PackageSession;

TEST_F(Export, ABundledProblemGradesIdenticallyWhenReadBack) {
    const auto results_on = [&](const std::string& problem) {
        Json results;
        const fs::path solutions = bundled_data_directory() / "reference/kings";
        for (const char* folder : {"accepted", "wrong_answer"}) {
            const Json report =
                grade({problem, sorted_entries(solutions / folder).front(), "--all"}, *folder == 'a' ? 0 : 1);
            results.push_back({report.at("limits"), column(report.at("tests"), "name"),
                               column(report.at("tests"), "verdict"), column(report.at("tests"), "message")});
        }
        return results;
    };
    for (const auto& [format, output] : {std::pair{"2025-09", "new/kings"}, {"legacy", "kings.kpp"}}) {
        const Json report = json({"export", "kings", "--format", format, "--output", output}, 0, "export");
        EXPECT_EQ(report.at("tests_total"), 80);
        EXPECT_THAT(report.at("notes").dump(), HasSubstr("hints are left out"));
        EXPECT_EQ(results_on(output), results_on("kings")) << format;
        verify(0, output);
    }
}

TEST_F(Export, ArgumentsStayTextAndDataIsMadeClean) {
    put({{"problem.yaml", new_format + "name: 'No: 1'\n"},
         {"data/secret/1.in", "args\r\n"},
         {"data/secret/1.ans", "[1e3][a: b][]"},
         {"data/secret/1.yaml", "args: [1e3, 'a: b', '']\n"}});
    json({"export", "./p", "--output", "out"}, 0, "export");
    EXPECT_EQ(outcome({"./out", "puppet.cpp"}), "AC: AC");
    EXPECT_EQ(read_file(scratch / "out/data/secret/1.in"), "args\n");
    EXPECT_THAT(json({"export", "./p", "--format", "legacy", "--output", "old"}, 2, "error").dump(),
                HasSubstr("arguments"));
}

TEST_F(Export, SaysThatTheLookupTableRuleIsLeftOut) {
    put({{"problem.yaml", new_format + "name: Table\n"}, {"judge.yaml", "audits: {lookup_table: true}\n"}});
    put_orders({{"secret/1", "pass"}});
    EXPECT_THAT(json({"export", "./p", "--output", "out"}, 0, "export").at("notes").dump(),
                HasSubstr("lookup-table audit is left out"));
}

TEST_F(Export, TheLegacyFormatIsRefusedIfItWouldExposeASample) {
    put({{"problem.yaml", new_format + "name: Hidden\n"}});
    put_orders({{"sample/1", "pass"}, {"secret/1", "pass"}});
    for (const char* ending : {".in.statement", ".ans.statement", ".in.download", ".ans.download", ".out"}) {
        const std::string stand_in = scratch.write(std::string("p/data/sample/1") + ending, "for teams\n");
        EXPECT_THAT(json({"export", "./p", "--format", "legacy", "--output", "old"}, 2, "error").dump(),
                    HasSubstr("in place of sample/1"))
            << ending;
        EXPECT_FALSE(fs::exists(scratch / "old"));
        fs::remove(stand_in);
    }
    json({"export", "./p", "--format", "legacy", "--output", "old"}, 0, "export");
}

TEST_F(Export, ASecretTestWithFullFeedbackKeepsItsStandIn) {
    put({{"problem.yaml", new_format + "name: Hidden\n"},
         {"data/secret/1.yaml", "full_feedback: true\n"},
         {"data/secret/1.in.statement", "for teams\n"}});
    put_orders({{"secret/1", "pass"}});
    json({"export", "./p", "--output", "out"}, 0, "export");
    EXPECT_EQ(read_file(scratch / "out/data/secret/1.in.statement"), "for teams\n");
}

TEST_F(Export, NoTestIsLostToItsName) {
    put({{"problem.yaml", ""}, {".timelimit", "1"}});
    put_orders({{"secret/1", "pass"}, {"secret/n=2", "wrong"}});
    EXPECT_THAT(json({"export", "./p", "--output", "out"}, 2, "error").dump(), HasSubstr("secret/n=2"));
}

TEST_F(Export, TheEndingOfAnotherKindOfFileIsRefused) {
    for (const char* name : {"sum.pdf", "sum.HTML", "sum.tar.gz"}) {
        EXPECT_THAT(json({"export", "sum", "--output", name}, 2, "error").dump(), HasSubstr(".zip or .kpp"));
        EXPECT_FALSE(fs::exists(scratch / name));
    }
    EXPECT_EQ(json({"export", "sum", "--output", "sum-1.2"}, 0, "export").at("tests_total"), 3);
}

TEST_F(Export, NothingIsOverwritten) {
    for (const char* taken : {"right.cpp", "sum", "right.cpp/within"}) {
        EXPECT_EQ(json({"export", "sum", "--output", taken}, 2, "error").at("error").at("code"),
                  "cannot-write");
    }
    EXPECT_EQ(read_file(scratch / "right.cpp"), sum_solution);
}

TEST(MarkdownLatex, KeepsMathsAndEscapesText) {
    const package::Latex latex = package::latex_of_markdown(
        "## In_put\n\n50% of $a_1 < b$ is `x#` *so*\n\n- one\n\n```\na_b\n```\n\n![A board](b.svg)\n");
    EXPECT_EQ(latex.text,
              "\\section*{In\\_put}\n\n50\\% of $a_1 < b$ is \\texttt{x\\#} \\emph{so}\n\n"
              "\\begin{itemize}\n\\item one\n\\end{itemize}\n\n\\begin{verbatim}\na_b\n\\end{verbatim}\n\n"
              "\\emph{(Figure: A board)}\n\n");
    EXPECT_THAT(latex.lost_figures, ElementsAre("b.svg"));
}

TEST(MarkdownLatex, SurvivesUnbalancedMaths) {
    const std::string tangle(
        "\243%\000$\013c$ ![d](e$.$$$$$$$$\264\264\264\264\264\264\264\264\264$$$$$$$p\214)$ ![d\361", 49);
    EXPECT_THAT(package::latex_of_markdown(tangle).text, HasSubstr("![d"));
}

}  // namespace
}  // namespace judge::test
