#include "judge/authoring/wording.hpp"
#include "tests/authoring/sum_problem.hpp"

namespace judge::test {
namespace {

std::string python_sum(const std::string& statement) {
    return "#!/usr/bin/python3\na, b = map(int, input().split())\n" + statement + "\nprint(a + b)\n";
}

std::string python_generator(const std::string& printed) {
    return "import os, sys, time\nseed = int(sys.argv[1])\nprint(" + printed + ")\n";
}

// Wants a second number of at least 5.
std::string validator_with_codes(const std::string& valid, const std::string& invalid) {
    return "#include <cstdio>\nint main() { int a = 0, b = 0; std::scanf(\"%d %d\", &a, &b);\n"
           "return a > 0 && b >= 5 ? " +
           valid + " : " + invalid + "; }\n";
}

// A folder with a solution in C++ that is wrong from 37 on, and a brute force and a generator in Python. The
// seeds 1 to 4 give 1, 900, 50 and 40 for the first number.
class ThreeFiles {
public:
    explicit ThreeFiles(const Files& changes = {}) {
        scratch.write("fast.cpp", wrong_from_37);
        scratch.write("brute.py", python_sum(""));
        scratch.write("gen.py", python_generator("[40, 1, 900, 50][seed % 4], 9"));
        for (const auto& [name, content] : changes) {
            scratch.write(name, content);
        }
    }

    CommandResult run(std::vector<std::string> words) const {
        words.insert(words.begin(), "stress");
        words.insert(words.end(), {"--against", "brute.py", "--generator", "gen.py", "--cases", "4"});
        return run_judge(words, {.directory = scratch.path()});
    }

    json stress(int exit_code, std::vector<std::string> words = {"fast.cpp"}) const {
        words.emplace_back("--json");
        const CommandResult result = run(words);
        EXPECT_EQ(result.exit_code, exit_code) << result.out << result.err;
        return valid_report(result.out, exit_code == 2 ? "error" : "stress");
    }

    Scratch scratch;
};

TEST(StressWithNoPackage, TakesTheShortestGeneratedInputAndSavesItOnce) {
    const ThreeFiles folder;
    const json report = folder.stress(1);
    EXPECT_EQ(report["tried"], 2);
    EXPECT_EQ(report["input"], "50 9\n");
    EXPECT_EQ(report["input_seed"], 3);
    EXPECT_EQ(report["shrinking"], "seeds");
    EXPECT_FALSE(report.contains("warnings"));
    EXPECT_EQ(read_file(folder.scratch / "stress-1.in"), "50 9\n");
    EXPECT_EQ(read_file(folder.scratch / "stress-1.out"), "59\n");

    const CommandResult again =
        Command({"/bin/bash", "-c", authoring::shell_word(JUDGE_BIN_DIR) + "/" + text_of(report["command"])},
                {.directory = folder.scratch.path()})
            .wait();
    EXPECT_THAT(again.out, HasSubstr("without --validator"));
    EXPECT_THAT(again.out, HasSubstr("this is the test stress-1.in already"));
    EXPECT_FALSE(fs::exists(folder.scratch / "stress-2.in"));
}

TEST(StressWithNoPackage, ShrinksWithinWhatTheValidatorAccepts) {
    for (const auto& [valid, invalid] : {std::pair{"0", "1"}, {"42", "43"}, {"42", "0"}}) {
        const ThreeFiles folder({{"valid.cpp", validator_with_codes(valid, invalid)}});
        const json report = folder.stress(1, {"fast.cpp", "--validator", "valid.cpp", "--no-save"});
        EXPECT_EQ(report["input"], "37 5\n") << valid << " " << invalid;
        EXPECT_EQ(report["shrinking"], "validator");
        EXPECT_FALSE(fs::exists(folder.scratch / "stress-1.in"));
    }
}

TEST(StressWithNoPackage, DoesNotTrustAValidatorThatAcceptsAnything) {
    const ThreeFiles folder(Files{{"valid.py", "print('invalid')\n"}});
    const json report = folder.stress(1, {"fast.cpp", "--validator", "valid.py"});
    EXPECT_EQ(report["input"], "50 9\n");
    EXPECT_EQ(report["warnings"][0]["code"], "lax-validator");
}

TEST(StressWithNoPackage, WarnsOfAGeneratorThatDoesNotFollowItsSeed) {
    const std::map<std::string, std::string> generators{
        {"1, 2", "generator-ignores-seed"},
        {"1, int(time.time())", "nondeterministic-generator"},
        {"1, int(os.urandom(4).hex(), 16)", "nondeterministic-generator"}};
    for (const auto& [printed, code] : generators) {
        EXPECT_EQ(ThreeFiles({{"gen.py", python_generator(printed)}}).stress(0)["warnings"][0]["code"], code);
    }
}

TEST(StressWithNoPackage, BlamesTheProgramThatFailedAndSavesNothing) {
    const std::map<std::string, Files> faults{
        {"brute.py: the brute force exited", {{"brute.py", python_sum("assert a < 37")}}},
        {"gen.py: the generator, run as gen.py 2, exited",
         {{"gen.py", python_generator("1 // (seed - 2), 9")}}},
        {"gen.py 1 made an input that is refused by valid.py", {{"gen.py", python_generator("seed, 1")}}}};
    for (auto [message, files] : faults) {
        files["valid.py"] = "import sys\nsys.exit(not sys.stdin.read().endswith(' 9\\n'))\n";
        const ThreeFiles folder(files);
        EXPECT_THAT(text_of(folder.stress(3, {"fast.cpp", "--validator", "valid.py"})["message"]),
                    HasSubstr(message));
        EXPECT_FALSE(fs::exists(folder.scratch / "stress-1.in"));
    }
    EXPECT_THAT(text_of(ThreeFiles(Files{{"gen.py", "def"}}).stress(2)["error"]["message"]),
                HasSubstr("the generator does not compile"));
    EXPECT_THAT(text_of(ThreeFiles(Files{{"gen.py", "pass"}}).stress(2)["error"]["message"]),
                HasSubstr("the generator prints nothing"));
}

TEST(StressWithNoPackage, SavesInTheLayoutOfTheTestsBesideTheSource) {
    const std::map<std::string, Files> layouts{
        {"test/sample-2.in", {{"test/sample-1.in", "1 2\n"}, {"test/sample-1.out", "3\n"}}},
        {"input/input01.txt", {{"input/input00.txt", "1 2\n"}, {"output/output00.txt", "3\n"}}},
        {"in/stress-1.txt", {{"in/small.txt", "1 2\n"}, {"out/small.txt", "3\n"}}},
        {"input1.txt", {{"input.txt", "1 2\n"}, {"output.txt", "3\n"}}},
        {"02/TASK.INP", {{"01/TASK.INP", "1 2\n"}, {"01/TASK.OUT", "3\n"}}}};
    for (const auto& [name, files] : layouts) {
        const ThreeFiles folder(files);
        EXPECT_EQ(folder.stress(1)["saved_test"], name);
        EXPECT_EQ(run_judge({"grade", folder.scratch.path(), folder.scratch / "fast.cpp"}).exit_code, 1)
            << name;
    }
}

TEST(StressWithNoPackage, NeitherOverwritesNorRepeatsATest) {
    const ThreeFiles taken({{"1.in", "1 2\n"}, {"1.out", "3\n"}, {"2.out", "mine"}});
    EXPECT_EQ(taken.stress(1)["saved_test"], "3.in");
    EXPECT_EQ(read_file(taken.scratch / "2.out"), "mine");
    const ThreeFiles known({{"1.in",
                             "\xEF\xBB\xBF"
                             "50 9 \r\n\r\n"},
                            {"1.out", "59"}});
    EXPECT_EQ(known.stress(1)["saved_test"], "1.in");
    EXPECT_FALSE(fs::exists(known.scratch / "2.in"));
}

TEST(StressWithNoPackage, HonoursTheLimitsAndTheChecker) {
    const ThreeFiles folder({{"slow.cpp", takes_120_ms}, {"zeros.py", python_sum("print(0, end='')")}});
    folder.stress(0, {"fast.cpp", "--tolerance", "1"});
    EXPECT_EQ(folder.stress(1, {"slow.cpp", "--time-limit", "0.05"})["verdict"], "TLE");
    EXPECT_THAT(text_of(folder.stress(1, {"zeros.py", "--checker", "count"})["command"]),
                HasSubstr("--checker count"));
    folder.stress(2, {"fast.cpp", "--checker", "nonesuch"});
}

TEST(StressWithNoPackage, SaysWhichProgramIsMissing) {
    const ThreeFiles folder;
    const auto error_of = [&](const std::vector<std::string>& words) {
        const CommandResult result = run_judge(words, {.directory = folder.scratch.path()});
        EXPECT_EQ(result.exit_code, 2);
        return result.err;
    };
    EXPECT_THAT(error_of({"stress", "fast.cpp", "--against", "brute.py"}), HasSubstr("--generator must"));
    EXPECT_THAT(error_of({"stress", "fast.cpp", "--generator", "gen.py"}), HasSubstr("--against must"));
    EXPECT_THAT(error_of({"stress"}), HasSubstr("SOURCE is required"));
}

TEST(StressWithAGivenGenerator, WorksOnLooseTests) {
    const ThreeFiles folder({{"cases/1.in", "1 2\n"}, {"cases/1.ans", "3\n"}});
    folder.stress(1, {"cases", "fast.cpp"});
    EXPECT_EQ(read_file(folder.scratch / "cases/2.ans"), "59\n");
}

TEST(StressWithAGivenGenerator, UsesThePackagesSolutionAndValidatorAndSavesOnlyWhenAsked) {
    const SumProblem problem;
    const std::string generator = problem.scratch.write("gen.py", python_generator("seed * 20, 9"));
    const Files before = problem.snapshot();
    EXPECT_EQ(problem.stress(wrong_from_37, 1, {"--generator", generator, "--cases", "2"})["input"],
              "37 0\n");
    EXPECT_EQ(problem.snapshot(), before);
    const std::string name =
        problem.stress(wrong_from_37, 1, {"--generator", generator, "--cases", "2", "--save"})["saved_test"];
    EXPECT_EQ(read_file(problem.path / "data" / (name + ".ans")), "37\n");
}

}  // namespace
}  // namespace judge::test
