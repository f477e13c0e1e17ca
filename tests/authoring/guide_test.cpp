#include "judge/base/codecs/sha256.hpp"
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

TEST(New, EachTemplateVerifiesAsItIsMade) {
    const Scratch scratch;
    for (const std::string kind : {"subtasks", "interactive", "function", "float"}) {
        ASSERT_EQ(run_judge({"new", scratch / kind, "--template", kind}).exit_code, 0) << kind;
        const CommandResult verified = run_judge({"verify", scratch / kind, "--strict"});
        EXPECT_EQ(verified.exit_code, 0) << verified.out;
    }
    const CommandResult refused = run_judge({"new", scratch / "other", "--template", "subtask"});
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_THAT(refused.err, HasSubstr("subtasks"));
    EXPECT_FALSE(fs::exists(scratch / "other"));
}

// The text between each pair of fences on a page of the manual.
Words fenced_blocks_of(const std::string& page) {
    const std::string text = read_file(JUDGE_SOURCE_DIR "/docs/" + page);
    Words blocks;
    bool is_inside = false;
    for (const std::string_view line : lines_of(text)) {
        if (line.starts_with("```")) {
            is_inside = !is_inside;
            blocks.resize(blocks.size() + (is_inside ? 1 : 0));
        } else if (is_inside) {
            blocks.back().append(line).append("\n");
        }
    }
    return blocks;
}

TEST(Guide, TheHeadersExamplesCompileAndDoWhatThePageSays) {
    const Words blocks = fenced_blocks_of("helpers.md");
    ASSERT_EQ(blocks.size(), 5) << "an input, the validator, its message, the generator and its output";
    const Scratch scratch;
    scratch.write("p/problem.yaml", "problem_format_version: 2025-09\nlimits: {time_limit: 1}\n");
    scratch.write("p/data/sample/1.in", blocks[0]);
    scratch.write("p/data/secret/cycle.in", replace_all(blocks[0], "3 1 ", "2 1 "));
    scratch.write("p/input_validators/validate.cpp", blocks[1]);
    scratch.write("p/generators/tree.cpp", blocks[3]);
    scratch.write("p/generators/plan.yaml",
                  "answers: accepted/a.c\n"
                  "tests: {secret/small: tree.cpp first 4, secret/large: tree.cpp other 1000}");
    scratch.write("p/submissions/accepted/a.c", "int main() {}");
    ASSERT_EQ(run_judge({"generate", scratch / "p"}).exit_code, 0);
    EXPECT_THAT(read_file(scratch / "p/generators/hashes.sha256"),
                HasSubstr(sha256(blocks[4]) + "  secret/small.in"));
    const std::string report = run_judge({"verify", scratch / "p", "--json"}).out;
    EXPECT_THAT(report,
                HasSubstr("secret/cycle is refused by validate.cpp: " + std::string(trimmed(blocks[2]))));
    EXPECT_EQ(report.find("is refused by"), report.rfind("is refused by"));
}

TEST(Guide, TheExampleOfGeneratorsYamlMakesTheTestsThatThePageNames) {
    const Scratch scratch;
    ASSERT_EQ(run_judge({"new", scratch / "sum"}).exit_code, 0);
    fs::remove_all(scratch / "sum/data/sample");
    fs::remove(scratch / "sum/generators/plan.yaml");
    scratch.write("sum/generators/generators.yaml", fenced_blocks_of("generators-yaml.md").at(0));
    const CommandResult result = run_judge({"verify", scratch / "sum", "--strict", "--json"});
    EXPECT_EQ(result.exit_code, 0) << result.out;
    EXPECT_THAT(result.out, testing::AllOf(HasSubstr("secret/2-single"), HasSubstr("secret/5-large-3")));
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
