#include <csignal>

#include "tests/grading/grading_fixture.hpp"

namespace judge::test {
namespace {

TEST(Verdict, EachWayOfEndingGetsItsOwnThoughTheOutputWasRight) {
    const Scratch scratch;
    const GradeReport report = grade_on(
        write_puppet_package(scratch, {"ok", "wrong", "spin", "hog", "flood", "abort", "segfault", "exit"}),
        puppet_source);
    ASSERT_EQ(verdicts_of(report), "WA: AC WA TLE MLE OLE RTE RTE RTE");
    const Words causes{
        "",      R"(expected "ok", got "no")", "1 s of CPU time", "64 MiB", "8 MiB", "SIGABRT", "SIGSEGV",
        "code 7"};
    for (std::size_t index = 0; index < causes.size(); ++index) {
        const TestResult& test = report.tests[index];
        EXPECT_THAT(test.message, HasSubstr(causes[index]));
        EXPECT_EQ(test.excerpts.has_value(), index > 0);
        EXPECT_TRUE(test.wall_time > Seconds(0) && test.memory > Bytes{}) << test.name;
    }
    EXPECT_GT(report.tests[2].cpu_time, Seconds(1));
    EXPECT_EQ(report.tests[5].excerpts.value_or(Excerpts{}).errors, "last words\n");
    EXPECT_EQ(report.tests[6].signal, SIGSEGV);
    EXPECT_EQ(report.tests[7].exit_code, 7);
}

TEST(Verdict, ACompileErrorRunsNoTest) {
    const Scratch scratch;
    const GradeReport report = grade_on(scratch.write_sum_package(), "int main() { nope }");
    EXPECT_EQ(verdicts_of(report), "CE:");
    EXPECT_EQ(report.tests_total, 3);
    EXPECT_THAT(report.compilation.log, HasSubstr("nope"));
}

TEST(Verdict, AFaultyAnswerIsTheJudgesErrorAndNotTheContestants) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package();
    scratch.write("sum/judge.yaml", "checker: count");
    scratch.write("sum/data/secret/1.ans", "thirty\n");
    EXPECT_EQ(verdicts_of(grade_on(sum, sum_solution)), "JE: AC JE AC");
}

TEST(Verdict, ATestThatVanishesIsTheJudgesError) {
    const Scratch scratch;
    TestMachine machine;
    const grading::Grader grader(machine.context, audit::lookup_tables,
                                 package::read_package(scratch.write_sum_package()), {});
    fs::remove(scratch / "sum/data/secret/1.in");
    EXPECT_EQ(verdicts_of(grader.grade(program_of(sum_solution), 2)), "JE: AC JE");
}

TEST(Verdict, ALanguageThatTheProblemBarsGetsNone) {
    const Scratch scratch;
    const std::string sum = scratch.write_sum_package("sum", "languages: [java]\n");
    EXPECT_EQ(refusal_of([&] { grade_on(sum, sum_solution); }).code, "language-not-allowed");
}

}  // namespace
}  // namespace judge::test
