#include "tests/authoring/sum_problem.hpp"

namespace judge::test {
namespace {

const fs::path guide_problem = JUDGE_SOURCE_DIR "/tests/authoring/fixtures/factors";

TEST(New, MakesAProblemThatVerifiesAtOnceAndOverwritesNothing) {
    const Scratch scratch;
    const std::string first = scratch / "deep/first";
    EXPECT_THAT(valid_report(run_judge({"new", first, "--json"}).out, "new")["files"],
                testing::Contains("problem.yaml"));
    const CommandResult verified = run_judge({"verify", first, "--strict"});
    EXPECT_EQ(verified.exit_code, 0) << verified.out;

    const std::string settings = read_file(first + "/problem.yaml");
    EXPECT_EQ(run_judge({"new", first}).exit_code, 2);
    EXPECT_EQ(read_file(first + "/problem.yaml"), settings);
    EXPECT_EQ(run_judge({"new", scratch / "second"}).exit_code, 0);
    EXPECT_NE(read_file(scratch / "second/problem.yaml"), settings) << "each has a UUID of its own";
}

TEST(Guide, ItsProblemVerifiesWithTwoSolutionsThatPrintDifferentAnswers) {
    const CommandResult result =
        run_judge({"verify", guide_problem, "--strict", "--exhaustive", "--slice", "1/10", "--json"});
    EXPECT_EQ(result.exit_code, 0) << result.out;
    EXPECT_EQ(valid_report(result.out, "verify")["exhaustive"]["agreed"], true);
}

TEST(Guide, ShowsThatProblemsFilesAsTheyAre) {
    const std::string guide = read_file(JUDGE_SOURCE_DIR "/docs/authoring.md");
    for (const fs::path& file : list_files(guide_problem, is_hidden, 100)) {
        if (file.extension() == ".cpp" || file.filename() == "plan.yaml") {
            EXPECT_TRUE(contains(guide, read_file(guide_problem / file))) << file;
        }
    }
}

}  // namespace
}  // namespace judge::test
