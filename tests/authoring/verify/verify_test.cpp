#include "tests/authoring/sum_problem.hpp"

namespace judge::test {
namespace {

json runs(int made, int reused) {
    return {{"made", made}, {"reused", reused}};
}

TEST(Verify, ASoundPackagePassesStrictlyAndIsLeftAsItWas) {
    const SumProblem problem(with_checker(
        "", {{"submissions/wrong_answer/b.cpp", wrong_if_positive},
             {"data/invalid_input/crlf.in", "1 1\r\n"},
             {"submissions/submissions.yaml",
              "wrong_answer/{a,b}.cpp:\n  message: off by 1\n  secret/2: {permitted: [AC]}\n"}}));
    const Files before = problem.snapshot();
    const json report = problem.run("verify", 0, {"--strict"});
    EXPECT_THAT(codes_in(report), IsEmpty());
    EXPECT_EQ(report["submissions"][1]["verdict"], "WA");
    EXPECT_EQ(report["submissions"][1]["status"], "as_expected");
    EXPECT_EQ(problem.snapshot(), before);
}

TEST(Verify, ReportsAllFaultsInOnePass) {
    const SumProblem problem(
        with_plan("tests: {secret/3: pair.cpp 7 7}", {{"data/invalid_input/a.in", "1 1\n"},
                                                      {"data/secret/1.in", "10 20\r\n"},
                                                      {"submissions/accepted/b.cpp", wrong_on_ten}}));
    const json report = problem.run("verify", 1);
    EXPECT_THAT(codes_in(report), ElementsAre("missing-hash", "invalid-input-accepted", "references-disagree",
                                              "unexpected-verdict", "crlf"));
    EXPECT_THAT(text_of(diagnostic_in(report, "references-disagree")["input"]), HasSubstr("10 20"));
}

TEST(Verify, NamingAFolderReplacesItsRules) {
    const SumProblem problem(
        {{"submissions/run_time_error/b.cpp", wrong_if_positive},
         {"submissions/submissions.yaml", "run_time_error: {permitted: [AC, WA], required: [WA]}"}});
    EXPECT_THAT(codes_in(problem.run("verify", 0)), IsEmpty());
}

TEST(Verify, PrintingWithoutEndIsTooSlow) {
    const std::string endless = "#include <cstdio>\nint main() { for (;;) std::printf(\"%9999d\", 1); }\n";
    const SumProblem problem({{"submissions/time_limit_exceeded/b.cpp", endless}});
    EXPECT_THAT(codes_in(problem.run("verify", 0)), IsEmpty());
    problem.change({{"problem.yaml", "name: Sum\n"}});
    EXPECT_EQ(problem.run("verify", 0)["submissions"][1]["status"], "as_expected");
    problem.change({{"submissions/wrong_answer/c.cpp", endless}});
    EXPECT_THAT(codes_in(problem.run("verify", 1)), testing::Contains("unexpected-verdict"));
}

TEST(Verify, RunsOnlyWhatAChangeTouches) {
    const SumProblem problem(
        {{"submissions/accepted/b.cpp", also_right}, {"problem.yaml", with_limits("time_limit: 9")}});
    EXPECT_EQ(problem.run("verify", 0)["runs"], runs(6, 0));
    EXPECT_EQ(problem.run("verify", 0)["runs"], runs(0, 6));
    problem.change({{"data/secret/3.in", "4 4\n"}, {"data/secret/3.ans", "8\n"}});
    EXPECT_EQ(problem.run("verify", 0)["runs"], runs(2, 6));
    problem.change({{"submissions/accepted/b.cpp", wrong_from_37}});
    EXPECT_EQ(problem.run("verify", 0)["runs"], runs(4, 4));
    problem.change({{"data/secret/3.yaml", "output_validator_args: [case_sensitive]"}});
    EXPECT_EQ(problem.run("verify", 0)["runs"], runs(2, 6));
    problem.change({{"data/secret/3.ans", "9\n"}});
    EXPECT_EQ(problem.run("verify", 1)["runs"], runs(2, 6));
    problem.change({{"judge.yaml", "checker: exact"}, {"data/secret/3.yaml", SumProblem::removed}});
    EXPECT_EQ(problem.run("verify", 1)["runs"], runs(8, 0));
    problem.change({{"problem.yaml", with_limits("time_limit: 9, memory: 99")}});
    EXPECT_EQ(problem.run("verify", 1)["runs"], runs(8, 0));
    EXPECT_EQ(problem.run("verify", 1, {"--no-cache"})["runs"], runs(8, 0));
}

TEST(Verify, ARunNearTheLimitIsMadeAgain) {
    const SumProblem problem({{"submissions/accepted/sum.cpp", takes_120_ms}});
    problem.run("verify", 0);
    problem.change({{"problem.yaml", with_limits("time_limit: 0.1, time_resolution: 0.1")}});
    const json report = problem.run("verify", 1);
    EXPECT_EQ(report["submissions"][0]["tests"][0]["reused"], false);
    EXPECT_EQ(report["submissions"][0]["verdict"], "TLE");
}

TEST(Verify, InfersTheLeastLimitThatLeavesTheMargin) {
    const SumProblem problem({{"problem.yaml", with_limits("time_resolution: 0.2")},
                              {"submissions/accepted/b.cpp", takes_120_ms},
                              {"submissions/time_limit_exceeded/c.cpp", endless_if_positive}});
    const json report = problem.run("verify", 0);
    EXPECT_EQ(report["time_limit_seconds"], 0.4);
    EXPECT_EQ(report["timing"]["lower_bound"]["submission"], "accepted/b.cpp");
    EXPECT_GE(report["timing"]["upper_bound"]["cpu_seconds"], 0.6);
    EXPECT_EQ(problem.run("verify", 0)["submissions"][2]["tests"][0]["reused"], true);

    const std::string source = problem.path / "submissions/accepted/sum.cpp";
    EXPECT_EQ(problem.run("grade", 0, {source})["limits"]["time_seconds"], 0.4);
    problem.change({{"submissions/submissions.yaml", "accepted: {use_for_time_limit: false}"}});
    EXPECT_THAT(text_of(problem.run("grade", 2, {source})["error"]["hint"]), HasSubstr("judge verify"));
    EXPECT_EQ(problem.run("grade", 0, {source, "--time-limit", "1"})["verdict"], "AC");
}

TEST(Verify, CountsTheCasesOfADomainOrOfASlice) {
    const SumProblem problem(
        with_plan("exhaustive: {generator: 'pair.cpp {batch} 1 10', batches: 5, cases: 50}",
                  {{"submissions/accepted/b.cpp", also_right}}));
    EXPECT_EQ(problem.run("verify", 0, {"--exhaustive", "--slice", "2/3"})["exhaustive"]["cases"], 20);
    const json whole = problem.run("verify", 0, {"--exhaustive"})["exhaustive"];
    EXPECT_EQ(whole["cases"], 50);
    EXPECT_EQ(whole["batches_reused"], 2);
    EXPECT_EQ(problem.run("verify", 2, {"--exhaustive", "--slice", "4/3"})["error"]["code"], "usage");
    EXPECT_EQ(SumProblem().run("verify", 2, {"--exhaustive"})["error"]["code"], "no-domain");
}

TEST(Verify, ADisputeInTheDomainIsShrunkAndPutToTheVote) {
    const SumProblem problem(with_plan(
        "exhaustive: {generator: 'pair.cpp {batch}0 9', batches: 9, solutions: [accepted/b.cpp, "
        "accepted/sum.cpp]}",
        {{"submissions/accepted/b.cpp", wrong_from_37}, {"submissions/accepted/c.cpp", also_right}}));
    const json dispute = diagnostic_in(problem.run("verify", 1, {"--exhaustive"}), "references-disagree");
    EXPECT_EQ(dispute["input"], "37 0\n");
    EXPECT_THAT(text_of(dispute["message"]), HasSubstr("odd one out is accepted/b.cpp"));
}

TEST(Verify, UsersTextStaysTextInThePageAndTheTerminal) {
    const SumProblem problem(
        {{"problem.yaml", "problem_format_version: 2025-09\nname: <script>&\nlimits: {time_limit: 1}"},
         {"data/secret/1.in", "</pre><script>\033[2J\n"},
         {"data/secret/2.ans", "\"><script>\n"}});
    const CommandResult result =
        run_judge({"verify", problem.path, "--html", problem.scratch / "report.html"});
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.out, testing::AllOf(HasSubstr("\\x1b[2J"), Not(HasSubstr("\033"))));
    const std::string page = read_file(problem.scratch / "report.html");
    EXPECT_THAT(page, testing::AllOf(HasSubstr("&lt;script&gt;&amp;"), HasSubstr("<circle"),
                                     HasSubstr("<td class=\"WA\""), Not(HasSubstr("<script")),
                                     Not(HasSubstr("://"))));
}

TEST(Verify, AnUnreadableProblemDoesNotStopTheNext) {
    const SumProblem problem;
    const CommandResult result = run_judge({"verify", "--json", "nothing-here", problem.path});
    EXPECT_EQ(result.exit_code, 2);
    ASSERT_EQ(lines_of(result.out).size(), 2);
    EXPECT_EQ(valid_report(lines_of(result.out)[1], "verify")["ok"], true);
}

}  // namespace
}  // namespace judge::test
