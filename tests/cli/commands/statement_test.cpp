#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

using Printing = Session;

constexpr const char* statement_with_a_drawing = R"(\problemname{Сумма} Сложите 两个 числа, $a \le 10^9$.
\begin{figure}\begin{tikzpicture}\node {Crossroads};\end{tikzpicture}\caption{Дорога}\end{figure})";

TEST_F(Printing, ABookletHasACoverLimitsSamplesSubtasksAndFiguresInAnyScript) {
    scratch.write("sum/statement/problem.ru.tex", statement_with_a_drawing);
    scratch.write_sum_package("parts", "type: scoring\n");
    scratch.write("parts/statement/problem.ru.md", "![](a.svg) 50% of a_b \\input{x} مجموع\n");
    scratch.write(
        "parts/statement/a.svg",
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"><text y="20">Bridge</text></svg>)");
    fs::create_directories(scratch / "easy");
    fs::rename(scratch / "parts/data/secret", scratch / "easy");
    fs::create_directories(scratch / "parts/data/secret");
    fs::rename(scratch / "easy", scratch / "parts/data/secret/easy");
    scratch.write("parts/data/secret/easy/test_group.yaml", "max_score: 100\n");
    const Json report = json({"statement", "sum", "parts", "--language", "ru", "--title", "Cup & Co",
                              "--output", "all.pdf", "--strict"},
                             0, "statement");
    EXPECT_EQ(column(report["problems"], "label"), (Json{"A", "B"}));
    const std::string printed =
        Command({"/usr/bin/pdftotext", "-layout", scratch / "all.pdf", "-"}).wait().out;
    for (const char* part :
         {"Cup & Co", "A: Сумма", "64 MiB", "两个", "Crossroads", "Рис. 1: Дорога", "Пример ввода 1", "1 2",
          "Bridge", "50% of a_b \\input{x}", "Подзадача", "easy"}) {
        EXPECT_THAT(printed, HasSubstr(part));
    }
}

TEST_F(Printing, LatinWordsKeepTheirSpacesAndSignsInArabicAndTexReadsNoTest) {
    scratch.write("sum/statement/problem.ar.md", "في C++ من $^^5cIfFileExists{" +
                                                     scratch / "sum/data/sample/1.ans" +
                                                     "}{\\text{Seen}}{\\text{Hidden}}$\n");
    json({"statement", "sum", "--language", "ar", "--output", "sum.pdf"}, 0, "statement");
    const std::string words = Command({"/usr/bin/pdftotext", "-bbox", scratch / "sum.pdf", "-"}).wait().out;
    EXPECT_THAT(words, testing::AllOf(HasSubstr(">C++<"), HasSubstr(">Hidden<")));
}

TEST_F(Printing, APageHoldsItsPicturesAndWhatCannotBeShownIsReported) {
    fs::remove(scratch / "sum/statement/problem.en.md");
    scratch.write("sum/statement/problem.en.tex", std::string(statement_with_a_drawing) +
                                                      "\n\\odd{kept} \\includegraphics{../data/sample/1.in}");
    const Json warnings =
        json({"statement", "sum", "--output", "sum.html", "--strict"}, 1, "statement")["warnings"];
    EXPECT_EQ(column(warnings, "line"), (Json{3, 3}));
    EXPECT_THAT(
        read_file(scratch / "sum.html"),
        testing::AllOf(HasSubstr("data:image/png;base64,"), HasSubstr("kept"), HasSubstr("katex.render")));

    scratch.write("sum/statement/problem.en.tex", "\\odd{kept}");
    EXPECT_THAT(run_judge({"verify", "sum"}, options).out, HasSubstr("the command \\odd is not known"));
    EXPECT_THAT(run_judge({"statement", "sum", "--output", "sum.docx"}, options).err,
                HasSubstr(".pdf or an .html"));
}

}  // namespace
}  // namespace judge::test
