#include "tests/authoring/sum_problem.hpp"

namespace judge::test {
namespace {

// "sample/1 WA" for each test that the solution was run on.
std::vector<std::string> runs_of(const json& report, std::size_t row) {
    std::vector<std::string> runs;
    for (const json& test : report.at("submissions").at(row).at("tests")) {
        runs.push_back(text_of(test["name"]) + " " + text_of(test["verdict"]));
    }
    return runs;
}

TEST(Quick, StopsEachSolutionOnceItsLabelIsShown) {
    for (const std::string& manifest :
         {with_limits("time_limit: 1"), with_limits("memory: 64"), std::string("name: Sum\n")}) {
        const SumProblem problem({{"problem.yaml", manifest},
                                  {"submissions/time_limit_exceeded/b.cpp", endless_if_positive},
                                  {"submissions/wrong_answer/c.cpp", wrong_if_positive}});
        const json report = problem.run("verify", 0, {"--quick", "--jobs", "1"});
        EXPECT_EQ(report["quick"], true);
        EXPECT_EQ(runs_of(report, 0).size(), 3);
        EXPECT_THAT(runs_of(report, 1), ElementsAre("secret/1 TLE"));
        EXPECT_THAT(runs_of(report, 2), ElementsAre("sample/1 WA"));
    }
}

TEST(Quick, StillFindsAWrongLabelAndLeavesTheFullCheckItsWork) {
    const SumProblem problem({{"submissions/accepted/b.cpp", wrong_on_ten},
                              {"submissions/time_limit_exceeded/c.cpp", also_right},
                              {"submissions/wrong_answer/d.cpp", also_right}});
    const json quick = problem.run("verify", 1, {"--quick"});
    for (const json& solution : quick["submissions"]) {
        EXPECT_EQ(solution["status"], solution["name"] == "accepted/sum.cpp" ? "as_expected" : "unexpected");
    }
    EXPECT_EQ(problem.run("verify", 1)["runs"]["reused"], 0);
    problem.run("verify", 2, {"--quick", "--mutants"});
}

TEST(Quick, GoesOnUntilEveryRuleIsMet) {
    const SumProblem problem(
        {{"submissions/wrong_answer/c.cpp", wrong_if_positive},
         {"submissions/submissions.yaml", "wrong_answer/c.cpp: {secret: {required: [WA]}}"}});
    EXPECT_THAT(runs_of(problem.run("verify", 0, {"--quick", "--jobs", "1"}), 1),
                ElementsAre("sample/1 WA", "secret/1 WA"));
}

}  // namespace
}  // namespace judge::test
