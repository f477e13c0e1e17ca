#include "judge/base/text/text.hpp"
#include "tests/grading/grading_fixture.hpp"

namespace judge::test {
namespace {

TEST(LargeOutput, GetsTheVerdictOfItsWholeText) {
    const Scratch scratch;
    const std::string package = scratch.write_sum_package("echo", "  output: 1\n");
    fs::remove_all(fs::path(package) / "data");
    std::string answer;
    for (int line = 0; line < 60'000; ++line) {
        answer += std::to_string(line) + "\n";
    }
    int count = 0;
    for (const std::string& printed :
         {answer, answer + " \n", replace_all(answer, "59990\n", "59990  "),
          replace_all(answer, "59990\n", "7\n"), answer.substr(0, answer.size() - 6), answer + "7\n",
          answer + std::string(1 << 20, ' ')}) {
        const std::string name = "echo/data/secret/" + std::to_string(++count);
        scratch.write(name + ".in", printed);
        scratch.write(name + ".ans", answer);
    }
    const GradeReport report = grade_on(
        package,
        "#include <cstdio>\nint main() { for (int c; (c = std::getchar()) >= 0;) std::putchar(c); }");
    ASSERT_EQ(verdicts_of(report), "WA: AC AC AC WA WA WA OLE");
    EXPECT_THAT(report.tests[3].message, HasSubstr("line 59991"));
    EXPECT_THAT(report.tests[3].excerpts.value_or(Excerpts{}).output, StartsWith("0\n1\n2\n"));
}

}  // namespace
}  // namespace judge::test
