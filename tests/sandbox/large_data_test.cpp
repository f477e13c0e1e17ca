// Verdicts that depend on how the compiler and the sandbox fit together.
#include <gmock/gmock.h>

#include "judge/audit/audit.hpp"
#include "judge/grading/grader.hpp"
#include "judge/package/reader.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_machine.hpp"

namespace judge::test {
namespace {

class LargeData : public testing::Test {
protected:
    // `body` runs before the sum is printed, with the sample's a = 1 and b = 2, under a limit of 64 MiB.
    std::string verdict_of(const std::string& globals, const std::string& body) {
        Problem problem = package::read_package(scratch_.write_sum_package());
        problem.limits.time = Seconds(10);
        const grading::Grader grader(machine_.context, audit::lookup_tables, problem,
                                     {.selection = grading::Selection::samples});
        const GradeReport report = grader.grade(
            program_of(globals +
                       "\n#include <cstdio>\nint main() { long a, b; std::scanf(\"%ld %ld\", &a, &b); " +
                       body + " std::printf(\"%ld\", a + b); }"),
            1);
        return std::string(code_of(report.verdict)) + " " + report.message;
    }

    Scratch scratch_;
    TestMachine machine_;
};

using testing::StartsWith;

TEST_F(LargeData, GlobalsAreFreeUntilTouchedUnlessLargerThanTheMachine) {
    EXPECT_THAT(verdict_of("volatile char x[1200 << 20], y[1200 << 20];", "x[a] = y[b];"), StartsWith("AC"));
    EXPECT_THAT(verdict_of("volatile char x[1L << 44];", "x[a] = 1;"), StartsWith("MLE"));
    EXPECT_THAT(verdict_of("volatile char x[150 << 20] = {1};", "a = x[0];"), StartsWith("AC"));
}

TEST_F(LargeData, SoAreLocals) {
    const std::string fill = " for (unsigned long i = 0; i < sizeof x; i += 4096) x[i] = 1;";
    EXPECT_THAT(verdict_of("", "volatile char x[400 << 20]; x[a] = 1;"), StartsWith("AC"));
    EXPECT_THAT(verdict_of("", "volatile char x[400 << 20];" + fill), StartsWith("MLE"));
    EXPECT_THAT(verdict_of("", "volatile char x[1L << 40];" + fill), StartsWith("MLE"));
    EXPECT_THAT(verdict_of("", "volatile char x[a << 40];" + fill), StartsWith("MLE"));
}

TEST_F(LargeData, ShortcutsInTheBuildCauseNoCompileError) {
    EXPECT_THAT(verdict_of("volatile bool free[100];", "free[a] = true;"), StartsWith("AC"));
    EXPECT_THAT(
        verdict_of(
            "#include <bits/stdc++.h>\ntemplate <> constexpr void std::vector<int>::pop_back() noexcept {}",
            ""),
        StartsWith("AC"));
}

}  // namespace
}  // namespace judge::test
