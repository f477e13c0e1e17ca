#include <fmt/format.h>

#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

// Adds two numbers, but has `twist` for its last statement.
std::string adder_with(std::string_view twist) {
    return "#include <stdio.h>\n#include <stdlib.h>\nint main() { long a, b; scanf(\"%ld %ld\", &a, &b); " +
           std::string(twist) + "; }\n";
}

const std::string plain_adder = adder_with(R"(printf("%ld\n", a + b))");
// One too much on the input that starts with 2.
const std::string slipping_adder = adder_with(R"(printf("%ld\n", a + b + (a == 2)))");

// A checker that has read the numbers in its second and third file, and then runs `ending`.
std::string task_checker_with(std::string_view ending) {
    return "#include <stdio.h>\nlong in(const char* f) { long n = -9; fscanf(fopen(f, \"r\"), \"%ld\", &n); "
           "return n; }\n"
           "int main(int, char** v) { " +
           std::string(ending) + "; }\n";
}

class OlympiadTasks : public PackageSession {
protected:
    OlympiadTasks() {
        scratch.write("right.c", plain_adder);
        scratch.write("slip.c", slipping_adder);
    }

    // NAME.in and NAME.out for each digit N, which add N and 10.
    void put_sums(std::string_view digits, const std::string& folder = "") const {
        for (const char digit : digits) {
            put({{folder + digit + ".in", fmt::format("{} 10\n", digit)},
                 {folder + digit + ".out", fmt::format("1{}\n", digit)}});
        }
    }

    std::string refusal_to_export(const std::string& format = "2025-09") const {
        const CommandResult result =
            run_judge({"export", "./p", "--output", "out", "--format", format}, options);
        EXPECT_EQ(result.exit_code, 2);
        return result.err;
    }
};

TEST_F(OlympiadTasks, ACmsTaskIsGeneratedVerifiedStressedAndExported) {
    put({{"task.yaml", "name: sum\ntitle: Sum\ntime_limit: 1\nmemory_limit: 64\ninfile: ''\noutfile: ''\n"},
         {"gen/GEN",
          "#ST: 20\n#STNAME: a\n1\n#ST: 30\n#STNAME: b\n2\n3\n#ST: 50\n#STNAME: c\n#STDEP: b\n4\n"},
         {"gen/generator.py", "import sys\nfrom limits import B\nprint(sys.argv[1], B)\n"},
         {"gen/limits.py", "B = 10\n"},
         {"gen/validator.sh", "#!/bin/sh\nread a b <\"$1\"\n[ \"$a\" -le $((2 * $2)) ]\n"},
         {"check/checker", "\177ELF"},
         {"check/checker.cpp",
          task_checker_with(R"(long d = in(v[3]) - in(v[2]); puts(d == 0 ? "1.0" : d == 1 ? "0.5" : "0"))")},
         {"sol/solution.c", plain_adder},
         {"sol/slip.c", "// @check-accepted: a\n// @check-partial-score: b c\n" + slipping_adder}});
    scratch.write("low.c", adder_with(R"(printf("%ld\n", a + b - (a == 2)))"));
    EXPECT_EQ(outcome({"./p", "slip.c"}), "AC 60.0: AC AC AC AC");
    EXPECT_EQ(outcome({"./p", "low.c"}), "WA 20.0: AC WA");
    EXPECT_EQ(column(verify(0).at("submissions"), "status"), Json({"as_expected", "as_expected"}));
    scratch.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 4, 1)\n");
    EXPECT_THAT(text({"stress", "./p", "low.c", "--generator", "gen.py"}, 1), HasSubstr("Wrong answer"));

    EXPECT_THAT(refusal_to_export("legacy"), HasSubstr("shares of a test"));
    text({"export", "./p", "--output", "out"}, 0);
    EXPECT_THAT(outcome({"./out", "slip.c"}), StartsWith("AC 60.0:"));
    EXPECT_THAT(outcome({"./out", "low.c"}), StartsWith("WA 20.0:"));

    put({{"sol/slip.c", "// @check-wrong-answer: b\n" + slipping_adder},
         {"gen/GEN", "#ST: 100\n#STNAME: b\n2\n3\n"}});
    const std::string findings = verify(1).dump();
    EXPECT_THAT(findings,
                HasSubstr("is labelled wrong-answer in b, but gets 0.5 of the points on secret/000"));
    EXPECT_THAT(findings, HasSubstr("secret/001 is refused by validator.sh"));
}

TEST_F(OlympiadTasks, ACmsTaskMayHaveScriptsOlderCppAndAGraderThatAsksForEval) {
    const std::string settings = "name: sum\ntime_limit: 1\nmemory_limit: 64\ninfile: ''\noutfile: ''\n";
    put({{"task.yaml", settings},
         {"gen/GEN", "7\n"},
         {"gen/generator.sh", "echo $1\n"},
         {"sol/solution.sh", "read n; echo $n\n"},
         {"sol/solution.cpp",
          "#include <stdio.h>\nint main() { int concept; scanf(\"%d\", &concept); printf(\"%d\\n\", "
          "concept); }\n"}});
    EXPECT_EQ(column(verify(0).at("submissions"), "status"), Json({"as_expected", "as_expected"}));

    fs::remove_all(scratch.path() / "p/sol");
    put({{"input/input0.txt", "7\n"},
         {"output/output0.txt", "7\n"},
         {"sol/grader.c",
          "#include <stdio.h>\nint f(void);\nint main() {\n#ifdef EVAL\nprintf(\"%d\\n\", "
          "f());\n#endif\n}\n"}});
    scratch.write("seven.c", "int f(void) { return 7; }\n");
    EXPECT_EQ(outcome({"./p", "seven.c"}), "AC 100.0: AC");
    text({"export", "./p", "--output", "out"}, 0);
    EXPECT_THAT(outcome({"./out", "seven.c"}), StartsWith("AC 100.0:"));
}

TEST_F(OlympiadTasks, ACmsTasksProgramsFindTheHeadersAndFilesThatTheyName) {
    put({{"task.yaml", "name: sum\ntime_limit: 1\nmemory_limit: 64\ninfile: ''\noutfile: ''\n"},
         {"gen/GEN", "testo/example.txt\n"},
         {"testo/example.txt", "2 10\n"},
         {"gen/generator.sh", "read line <$1; echo $line\n"},
         {"check/parts/share.h", "#define SHARE(right) puts((right) ? \"1\" : \"0\")\n"},
         {"check/checker.cpp",
          "#include \"parts/share.h\"\n" + task_checker_with("SHARE(in(v[2]) == in(v[3]))")},
         {"sol/adder.h", plain_adder},
         {"sol/solution.c", "#include \"adder.h\"\n"}});
    EXPECT_EQ(outcome({"./p", "slip.c"}), "WA 0.0: WA");
    put({{"testo/example.txt", "3 10\n"}});
    EXPECT_EQ(outcome({"./p", "slip.c"}), "AC 100.0: AC");
}

TEST_F(OlympiadTasks, CmsComparesTokensByLineInNamedFilesOrInOutputs) {
    const std::string settings = "name: sum\ntitle: Sum\ntime_limit: 1\nmemory_limit: 64\n";
    put({{"task.yaml", settings},
         {"input/input0.txt", "1\n"},
         {"output/output0.txt", "1 2\n"},
         {"input/input1.txt", "2\n"},
         {"output/output1.txt", "1\n2\n"}});
    scratch.write(
        "file.c",
        "#include <stdio.h>\nint main() { fputs(\" 1  2\\n\\n\", fopen(\"output.txt\", \"w\")); }\n");
    EXPECT_EQ(outcome({"./p", "file.c"}), "WA 50.0: AC WA");
    EXPECT_THAT(refusal_to_export(), HasSubstr("named input and output files"));
    put({{"task.yaml", settings + "output_only: true\n"}});
    scratch.write("outputs/output_001.txt", "1\n2");
    EXPECT_EQ(outcome({"./p", "outputs"}), "WA 50.0: WA AC");
    EXPECT_THAT(column(verify(1).at("diagnostics"), "code"), Not(testing::Contains("no-lower-bound")));
}

TEST_F(OlympiadTasks, ATpsTaskInTwoStepsGetsItsHeaderAndItsGrader) {
    put({{"problem.json",
          R"({"name": "sum", "type": "TwoSteps", "has_checker": false, "time_limit": 1, "memory_limit": 64})"},
         {"subtasks.json",
          R"({"subtasks": {"a": {"index": 0, "score": 40}, "b": {"index": 1, "score": 60}}})"},
         {"solutions.json",
          R"({"good.cpp": {"verdict": "model_solution"}, "memo.cpp": {"verdict": "incorrect", "except": {"a": "correct"}}})"},
         {"gen/data", "@subtask a\nmanual 0.in\n@subtask b\n@include a\ng 7\n"},
         {"gen/input.header", "password\n"},
         {"gen/manual/0.in", "0\n"},
         {"gen/g.sh", "echo $1\n"},
         {"grader/cpp/grader.cpp", R"(#include <stdio.h>
int encode(int), decode(int);
int main(int, char** v) {
    int n;
    if (v[1][0] == '0') return scanf("password %d", &n) != 1 || fprintf(fopen(v[2], "w"), "%d", encode(n)) < 0;
    fscanf(fopen(v[2], "r"), "%d", &n), printf("%d\n", decode(n));
})"},
         {"solution/good.cpp", "int encode(int n) { return -n; } int decode(int n) { return -n; }\n"},
         {"solution/memo.cpp",
          "int kept; int encode(int n) { kept = n; return 0; } int decode(int) { return kept; }\n"}});
    EXPECT_EQ(outcome({"./p", "p/solution/memo.cpp"}), "WA 40.0: AC WA");
    EXPECT_EQ(column(verify(0).at("submissions"), "status"), Json({"as_expected", "as_expected"}));
    EXPECT_THAT(refusal_to_export(), HasSubstr("a task in two steps"));
}

TEST_F(OlympiadTasks, HydroHasLimitsByTestAndRoundsPartialScoresDown) {
    put_sums("123");
    const std::string subtasks =
        "memory: 128m\nsubtasks:\n- {score: 45, cases: [{input: 1.in, output: 1.out}, {input: 2.in, output: "
        "2.out}]}\n"
        "- {score: 55, if: [1], cases: [{input: 3.in, output: 3.out, memory: 16m}]}\n";
    put({{"config.yaml", subtasks}});
    scratch.write(
        "big.c",
        adder_with(
            R"(volatile char* p = malloc(40 << 20); for (int i = 0; i < 40 << 20; i += 4096) p[i] = 1; printf("%ld\n", a + b))"));
    EXPECT_EQ(outcome({"./p", "big.c"}), "MLE 45.0: AC AC MLE");
    EXPECT_THAT(refusal_to_export(), HasSubstr("limits that differ from test to test"));
    // Each gives half of the points for an output that is one too large, or else none.
    const Files checkers{
        {"testlib", R"(if (in(v[2]) == in(v[3])) return 0; fputs("points 0.5", stderr); return 7)"},
        {"syzoj", R"(puts(in("user_out") == in("answer") ? "100" : "50"))"},
        {"lemon", R"(fputs(in(v[2]) == in(v[3]) ? v[4] : "22", fopen(v[5], "w")))"},
        {"hustoj", "return in(v[3]) > in(v[2])"},
        {"qduoj", "return in(v[2]) != in(v[1]) + 10"}};
    for (const auto& [type, ending] : checkers) {
        put({{"config.yaml", fmt::format("checker_type: {}\nchecker: c.cc\n{}", type, subtasks)},
             {"c.cc", task_checker_with(ending)}});
        EXPECT_EQ(outcome({"./p", "right.c"}), "AC 100.0: AC AC AC") << type;
        EXPECT_EQ(outcome({"./p", "slip.c"}),
                  type == "hustoj" || type == "qduoj" ? "WA 0.0: AC WA" : "WA 22.0: AC AC")
            << type;
    }
}

TEST_F(OlympiadTasks, DmojHasBatchesGeneratorsInteractorsAndSignatureGraders) {
    put_sums("123");
    const std::string cases =
        "test_cases:\n- {points: 5, batched: [{in: 1.in, out: 1.out}, {in: 2.in, out: 2.out}]}\n"
        "- {points: 7, dependencies: [1], batched: [{in: 3.in, out: 3.out}]}\n- {points: 1, in: 3.in, out: "
        "3.out}\n"
        "- {points: 2, generator_args: [4]}\ngenerator: g.sh\n";
    put({{"init.yml", cases}, {"g.sh", "echo $1 10; echo 1$1 >&2\n"}});
    EXPECT_EQ(outcome({"./p", "slip.c"}), "WA 3.0: AC WA AC AC");
    put({{"init.yml", cases + "checker: {name: bridged, args: {files: c.cpp, lang: CPP17}}\n"},
         {"c.cpp", task_checker_with("return in(v[2]) > in(v[3])")}});
    EXPECT_EQ(outcome({"./p", "slip.c"}), "WA 3.0: AC WA AC AC");
    text({"export", "./p", "--output", "exported"}, 0);
    EXPECT_THAT(outcome({"./exported", "slip.c"}), StartsWith("WA 3.0:"));
    put({{"init.yml", cases + "interactive: {files: i.cpp}\n"},
         {"i.cpp",
          task_checker_with(
              R"(long n; printf("%ld 10\n", in(v[1])); fflush(stdout); return scanf("%ld", &n) != 1 || n != in(v[2]))")}});
    EXPECT_EQ(outcome({"./p", "slip.c"}), "WA 3.0: AC WA AC AC");
    put({{"init.yml", cases + "signature_grader: {entry: entry.c, header: sum.h}\n"},
         {"sum.h", "typedef long number; number add(number, number);\n"},
         {"entry.c", "#include \"sum.h\"\n" + adder_with(R"(printf("%ld\n", add(a, b)))")}});
    scratch.write("add.c", "number add(number a, number b) { return a + b; }\nint main() { return 1; }\n");
    EXPECT_EQ(outcome({"./p", "add.c"}), "AC 15.0: AC AC AC AC");
}

}  // namespace
}  // namespace judge::test
