#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

using TextReport = Session;
using testing::ContainsRegex;

TEST_F(TextReport, AWrongAnswerShowsTheInputAndTheFirstDifference) {
    const std::string out = text({"grade", "sum", "wrong.cpp"}, 1);
    EXPECT_THAT(out, ContainsRegex("WA  secret/1 +[0-9.]+ s CPU +[0-9.]+ s wall +[0-9.]+ MiB"));
    EXPECT_THAT(out, HasSubstr("Input of secret/1\n  10 20\n\nExpected\n  30\n\nOutput\n  31\n"));
    EXPECT_THAT(out, ContainsRegex("Wrong answer \\(WA\\): secret/1: line 1.*expected \"30\", got \"31\""));
}

TEST_F(TextReport, ACrashNamesItsSignalAndNothingSteersTheTerminal) {
    write_puppet_package(scratch, {"abort \033[2J"});
    const std::string out = text({"grade", "puppet", "puppet.cpp"}, 1);
    for (const char* part : {"SIGABRT", "last words", "abort \\x1b[2J"}) {
        EXPECT_THAT(out, HasSubstr(part));
    }
    EXPECT_THAT(out, Not(HasSubstr("\033")));
}

TEST_F(TextReport, ACompileErrorQuotesTheCompilerUnderTheUsersFileName) {
    scratch.write("mine.cpp", "int main() {\n  nope;\n}\n");
    EXPECT_THAT(text({"grade", "sum", "mine.cpp"}, 1),
                ContainsRegex("Compiler\n.*nope;.*Compile error \\(CE\\): mine.cpp:2:3"));
}

TEST_F(TextReport, ManyPassesAreSummedUp) {
    write_puppet_package(scratch, Words(12, "ok"));
    EXPECT_THAT(text({"grade", "puppet", "puppet.cpp"}, 0),
                ContainsRegex("and 11 other tests passed.*12/12 passed"));
}

TEST_F(TextReport, SeveralSourcesMakeATable) {
    EXPECT_THAT(
        text({"grade", "sum", "right.cpp", "absent.cpp", "wrong.cpp"}, 2),
        ContainsRegex("^Source +Verdict.*\nright.cpp +AC +3/3.*\nabsent.cpp +error.*no such source file"
                      ".*\nwrong.cpp +WA +1/3.*secret/1.*\n\n1 of 3 accepted\n$"));
}

}  // namespace
}  // namespace judge::test
