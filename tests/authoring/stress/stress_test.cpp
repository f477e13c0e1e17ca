#include "judge/authoring/wording.hpp"
#include "tests/authoring/sum_problem.hpp"

namespace judge::test {
namespace {

const std::string random_pairs = "stress: ['pair.cpp {seed} 9']";

TEST(Stress, FindsNothingInARightSolution) {
    const json report = SumProblem(with_plan(random_pairs)).stress(also_right, 0, {"--cases", "60"});
    EXPECT_EQ(report["found"], false);
    EXPECT_EQ(report["tried"], 60);
}

TEST(Stress, ShrinksAFindAndKeepsItsVerdict) {
    const SumProblem problem(with_plan(random_pairs));
    const json wrong = problem.stress(wrong_from_37, 1, {"--seed", "0"});
    EXPECT_EQ(wrong["input"], "37 0\n");
    EXPECT_EQ(wrong["expected"], "37\n");
    EXPECT_EQ(wrong["output"], "38\n");
    EXPECT_EQ(read_file(text_of(wrong["input_file"])), "37 0\n");
    EXPECT_EQ(problem.stress(crashes_from_37, 1, {"--seed", "0"})["verdict"], "RTE");
}

TEST(Stress, ThePrintedCommandRepeatsTheFindAtOnceWhateverThePath) {
    const SumProblem problem(with_plan(random_pairs), "it's $(a) \n\033sum");
    const json first = problem.stress(wrong_on_ten, 1, {"--seed", "1", "--cases", "9999"});
    EXPECT_EQ(problem.stress(wrong_on_ten, 1, {"--seed", "1", "--cases", "9999", "--jobs", "1"})["tried"],
              first["tried"]);
    const CommandResult again =
        Command({"/bin/bash", "-c",
                 authoring::shell_word(JUDGE_BIN_DIR) + "/" + text_of(first["command"]) + " --json"})
            .wait();
    EXPECT_EQ(valid_report(again.out, "stress")["tried"], 1);
    EXPECT_EQ(valid_report(again.out, "stress")["input"], first["input"]);
}

TEST(Stress, SavesATestThatCatchesTheSolutionAndOnlyOnce) {
    const SumProblem problem(with_plan(random_pairs, {{"submissions/wrong_answer/b.cpp", wrong_from_37},
                                                      {"data/secret/1.yaml", "args: ['a \"b']"},
                                                      {"data/secret/2.yaml", "args: ['a \"b']"}}));
    problem.run("verify", 1);
    const std::string name = problem.stress(wrong_from_37, 1, {"--save"})["saved_test"];
    EXPECT_EQ(read_file(problem.path / "data" / (name + ".ans")), "37\n");
    problem.run("verify", 0);
    const Files before = problem.snapshot();
    EXPECT_EQ(problem.stress(wrong_from_37, 1, {"--save"})["saved_test"], name);
    EXPECT_EQ(problem.snapshot(), before);
}

TEST(Stress, NeverSavesTheAnswerOfAnotherSource) {
    const SumProblem problem(with_plan(random_pairs));
    const Files before = problem.snapshot();
    const json report =
        problem.stress(also_right, 1, {"--against", problem.scratch.write("b.cpp", wrong_from_37), "--save"});
    EXPECT_EQ(report["expected"], "38\n");
    EXPECT_EQ(report["saved_test"], nullptr);
    EXPECT_EQ(problem.snapshot(), before);
}

TEST(Stress, AFaultOfThePackageStopsTheSearchAndKeepsTheInput) {
    const std::map<std::string, Files> faults{
        {"reference-failed", with_plan(random_pairs, {{"submissions/accepted/sum.cpp", crashes_from_37}})},
        {"generator-failed", with_plan("stress: ['pair.cpp {seed} fail']")},
        {"invalid-generated-input", with_plan("stress: ['pair.cpp {seed} 1x']")},
        {"checker-failed", with_plan(random_pairs, with_checker("fragile"))}};
    for (const auto& [code, files] : faults) {
        const json report =
            SumProblem(files).stress(code == "checker-failed" ? "int main() {}" : also_right, 3);
        EXPECT_EQ(report["code"], code);
        EXPECT_EQ(report["found"], false);
        EXPECT_THAT(read_file(text_of(report["input_file"])),
                    testing::AllOf(Not(IsEmpty()), text_of(report["input"])));
    }
}

TEST(Stress, DoesNotShrinkWithoutAValidator) {
    const SumProblem problem(with_plan(random_pairs, {{"input_validators", SumProblem::removed}}));
    EXPECT_THAT(text_of(problem.stress(wrong_from_37, 1)["input"]), testing::EndsWith(" 9\n"));
}

TEST(Stress, SaysWhatItLacks) {
    EXPECT_EQ(SumProblem().stress(also_right, 2)["error"]["code"], "no-stress-generator");
    EXPECT_EQ(SumProblem(with_plan(random_pairs)).stress("oops", 2)["error"]["code"], "compile-error");
    EXPECT_THAT(
        text_of(SumProblem(with_plan("stress: [pair.cpp 1 1]")).stress(also_right, 2)["error"]["hint"]),
        HasSubstr("{seed}"));
}

TEST(Mutants, AWeakTestSetIsShownUpAndTheOfferedTestMendsIt) {
    const SumProblem problem(
        with_plan(random_pairs,
                  {{"submissions/accepted/b.cpp",
                    "#include <cstdio>\nint main() {\n  size_t a, b;\n  std::scanf(\"%zu %zu\", &a, &b);\n"
                    "  if (a == 50) b = 59, a = 0;\n  std::printf(\"%zd\\n\", a + b);\n}\n"}}));
    const json report = problem.run("verify", 1, {"--mutants", "--mutate", "b.cpp"});
    EXPECT_EQ(diagnostic_in(report, "weak-tests")["line"], 5);
    std::map<std::string, json> by_change;
    for (const json& mutant : report["mutants"]["tried"]) {
        by_change[text_of(mutant["before"]) + " to " + text_of(mutant["after"])] = mutant;
    }
    EXPECT_EQ(by_change["+ to -"]["fate"], "killed");
    EXPECT_EQ(by_change["b = 59, a = 0; to ;"]["fate"], "survived");
    const json found = by_change["59 to 60"]["counterexample"];
    const std::string source = found["source_file"];
    problem.run("grade", 0, {source});
    problem.run("stress", 1, {source, "--seed", found["seed"].dump(), "--save"});
    problem.run("grade", 1, {source});
}

}  // namespace
}  // namespace judge::test
