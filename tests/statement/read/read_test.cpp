#include "judge/statement/read/read.hpp"

#include <gmock/gmock.h>

#include "judge/base/files/temporary_directory.hpp"
#include "judge/base/text/text.hpp"
#include "judge/statement/html.hpp"

namespace judge::statement {
namespace {

class TaskStatement : public testing::Test {
protected:
    void write(const std::string& name, std::string_view text) const {
        fs::create_directories((task.path() / name).parent_path());
        write_file(task.path() / name, text);
    }

    Document read(PackageFormat format, const std::string& name, std::string_view text) const {
        write(name, text);
        Problem problem;
        problem.name = "Sum";
        problem.format = format;
        problem.directory = task.path();
        return read_document(problem, task.path() / name);
    }

    TemporaryDirectory task{fs::temp_directory_path(), "task-"};
};

TEST_F(TaskStatement, TheSolutionInACmsStatementIsNotShown) {
    const Document document = read(PackageFormat::cms, "testo/italian.tex",
                                   R"(\Scoring All.\begin{solution}Sort them.\end{solution})");
    EXPECT_EQ(html_of(document, {}), "<h2>Punteggio</h2>\n<p>All.</p>\n");
    EXPECT_THAT(document.losses, testing::IsEmpty());

    const Document exported = read(PackageFormat::icpc_2025_09, "statement/problem.en.tex",
                                   R"(\begin{solution}Sort them.\end{solution})");
    EXPECT_EQ(html_of(exported, {}), "");
    EXPECT_EQ(exported.losses.size(), 1U);
}

TEST_F(TaskStatement, OneAtTheTopOfItsTaskReadsNoTestOrSolution) {
    write("tests/1.out", "secret");
    write("sol.py", "secret");
    write("additional_file/map.png", "picture");
    fs::create_symlink("tests/1.out", task.path() / "link.png");
    const Document document =
        read(PackageFormat::hydro, "problem.md",
             R"($\input{tests/1.out}\input{sol.py}$ ![](link.png) ![](file://map.png))");
    EXPECT_THAT(html_of(document, {}), testing::Not(testing::HasSubstr("secret")));
    EXPECT_EQ(document.losses.size(), 3U);
    EXPECT_THAT(document.figures, testing::ElementsAre(testing::Key("additional_file-map.png")));
}

TEST_F(TaskStatement, DmojHasMathsBetweenTildesAndTheNameIsNotRepeated) {
    const Document document =
        read(PackageFormat::dmoj, "statement.md", "# Sum\n~a_1*b_1*c~ `~d~`\n\n~~\ne\n~~\n\n~~~\n~f~\n~~~\n");
    EXPECT_EQ(replace_all(html_of(document, {}), "\n", ""),
              "<p><x-equation>a_1*b_1*c</x-equation> <code>~d~</code></p>"
              R"(<p><x-equation type="display">e</x-equation></p><pre><code>~f~</code></pre>)");
}

}  // namespace
}  // namespace judge::statement
