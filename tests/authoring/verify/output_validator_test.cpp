#include "tests/authoring/sum_problem.hpp"

namespace judge::test {
namespace {

TEST(OutputValidator, DecidesWithTheInputAndTheAnswerAndExplains) {
    const SumProblem problem(with_checker(""));
    EXPECT_EQ(problem.run("grade", 0, {problem.scratch.write("a.cpp", also_right)})["verdict"], "AC");
    EXPECT_EQ(problem.run("grade", 1, {problem.scratch.write("a.cpp", wrong_on_ten)})["message"],
              "secret/1: off by 1");
}

TEST(OutputValidator, AnyOtherEndingIsAJudgeError) {
    const std::map<std::string, std::string> moods{{"zero", "exited with code 0"},
                                                   {"crash", "SIG"},
                                                   {"endless", "CPU time"},
                                                   {"loud", "wrote more than 1 MiB"}};
    for (const auto& [mood, cause] : moods) {
        const SumProblem problem(with_checker(
            mood,
            {{"problem.yaml", with_limits("time_limit: 1, validation_time: 0.3, validation_output: 1")}}));
        const json report = problem.run("grade", 3, {problem.scratch.write("a.cpp", also_right)});
        EXPECT_EQ(report["verdict"], "JE");
        EXPECT_THAT(text_of(report["message"]), HasSubstr(cause));
    }
}

TEST(OutputValidator, OneThatDoesNotCompileIsAJudgeErrorAndChangesTheDigest) {
    const SumProblem problem(with_checker(""));
    const std::string source = problem.scratch.write("a.cpp", also_right);
    const json before = problem.run("grade", 0, {source});
    problem.change({{"output_validator/check.cpp", "oops"}});
    const json after = problem.run("grade", 3, {source});
    EXPECT_EQ(after["verdict"], "JE");
    EXPECT_NE(after["problem"]["digest"], before["problem"]["digest"]);
}

TEST(OutputValidator, IsNeverPassedOverInSilence) {
    for (const Files& files : {with_checker("", {{"judge.yaml", "checker: exact"}}),
                               Files{{"output_validator.cpp", moody_checker}}}) {
        EXPECT_EQ(SumProblem(files).run("verify", 2)["error"]["code"], "broken-package");
    }
}

}  // namespace
}  // namespace judge::test
