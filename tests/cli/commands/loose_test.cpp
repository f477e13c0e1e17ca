#include <csignal>

#include "tests/cli/session.hpp"
#include "tests/support/zip.hpp"

namespace judge::test {
namespace {

// A contestant in the folder own/, which holds right.cpp and the tests 2 and 10.
class LooseTests : public Session {
protected:
    LooseTests() {
        options.directory = scratch / "own";
        options.environment["COLUMNS"] = "60";
        put("right.cpp", sum_solution);
        put_test("2", "1 2\n", "3\n");
        put_test("10", "10 20\r\n", "30\r\n");
    }

    void put(const std::string& name, std::string_view content) const {
        scratch.write("own/" + name, content);
    }
    void put_test(const std::string& name, std::string_view input, std::string_view answer) const {
        put(name + ".in", input);
        put(name + ".out", answer);
    }
    Json tested(Words arguments, int exit_code) const {
        arguments.insert(arguments.begin(), "test");
        return json(arguments, exit_code, "grade");
    }
    std::string refusal(const Words& arguments) const {
        const Json error = json(arguments, 2, "error")["error"];
        return error["message"].get<std::string>() + " " + error["hint"].get<std::string>();
    }
    // What `judge test` shows when a program prints `output` for `expected`.
    std::string difference(std::string_view expected, std::string_view output,
                           const std::string& checker = "tokens") const {
        put("cat.c",
            "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }");
        put_test("2", output, expected);
        return text({"test", "cat.c", "--test", "2", "--checker", checker}, 1);
    }
};

TEST_F(LooseTests, TestTakesTheNewestSourceAndShowsEveryTest) {
    put("wrong.cpp", read_file(scratch / "wrong.cpp"));
    fs::last_write_time(scratch / "own/right.cpp", fs::file_time_type::clock::now() - std::chrono::hours(1));
    put_test("11", "0 0\n", "0\n");
    const Json report = tested({}, 1);
    EXPECT_EQ(report["submission"]["name"], "wrong.cpp");
    EXPECT_EQ(column(report["tests"], "name"), (Json{"2", "10", "11"}));
    EXPECT_EQ(column(report["tests"], "verdict"), (Json{"AC", "WA", "AC"}));
    EXPECT_EQ(report["tests"][0]["excerpts"]["output"], "3\n");
    EXPECT_EQ(report["problem"]["assumed"], (Json{"time_limit", "memory_limit", "checker"}));
    EXPECT_THAT(text({"grade", ".", "right.cpp"}, 0), HasSubstr("Assumed: 2 s"));
}

TEST_F(LooseTests, FilesWithoutAPartnerAreNamedAndAnInputIsStillRun) {
    put("5.in", "700 77\n");
    put("6.out", "1\n");
    const CommandResult result = run_judge({"test"}, options);
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_THAT(result.err, AllOf(HasSubstr("5.in"), HasSubstr("6.out")));
    EXPECT_THAT(result.out, AllOf(HasSubstr("  777\n"), HasSubstr("2/2 passed, 1 not checked")));
    EXPECT_THAT(text({"test", "--test", "5"}, 0),
                AllOf(HasSubstr("Not checked"), Not(HasSubstr("Accepted"))));
    EXPECT_EQ(column(tested({}, 0)["tests"], "checked"), (Json{true, true, false}));
}

TEST_F(LooseTests, AnArchiveIsGradedExplainedAndExported) {
    put("t.zip", zip_of({{.name = "t/I.1", .content = "10 2"},
                         {.name = "t/O.1", .content = "12"},
                         {.name = "t/judge.yaml", .content = "time_limit: 2.5"}}));
    EXPECT_EQ(tested({"--tests", "t.zip"}, 0)["limits"]["time_seconds"], 2.5);
    EXPECT_EQ(grade({"t.zip", "../wrong.cpp", "--explain"}, 1)["explanation"]["output"], "31\n");
    text({"export", ".", "--output", "../made"}, 0);
    EXPECT_EQ(column(grade({"../made", "right.cpp"}, 0)["tests"], "name"),
              (Json{"secret/1-2", "secret/2-10"}));
}

TEST_F(LooseTests, BadFoldersSayWhatWasLookedFor) {
    put("empty/notes.txt", "");
    EXPECT_THAT(refusal({"test", "--tests", "empty"}), HasSubstr("1.in and 1.out"));
    EXPECT_THAT(refusal({"test", "--test", "3"}), HasSubstr("2, 10"));
    fs::create_directory_symlink("..", scratch / "own/empty/up");
    EXPECT_THAT(refusal({"test"}), HasSubstr("loops"));
    fs::remove(scratch / "own/empty/up");
    put("2.ans", "4\n");
    EXPECT_THAT(refusal({"test"}), HasSubstr("2.ans, 2.out"));
    put("2.out", "\177ELF");
    put("judge.yaml", "format: 1\ninteractive: true\n");
    EXPECT_THAT(refusal({"test"}), HasSubstr("judge run"));
}

TEST_F(LooseTests, TestsAreChosenByNameAndByTheirSource) {
    EXPECT_EQ(column(tested({"--test", "10.in", "right.cpp"}, 0)["tests"], "name"), (Json{"10"}));
    EXPECT_EQ(column(grade({"../sum", "right.cpp", "--test", "secret"}, 0)["tests"], "name"),
              (Json{"secret/1", "secret/2"}));
    put("b.cpp", "");
    put_test("right1", "1 1", "2");
    put_test("b1", "1 1", "no");
    EXPECT_EQ(column(tested({"right.cpp"}, 0)["tests"], "name"), (Json{"2", "10", "right1"}));
    EXPECT_EQ(tested({"right.cpp", "--tests", "."}, 1)["tests_total"], 4);
}

TEST_F(LooseTests, ToleranceAndCheckersOfBothConventions) {
    put("2.out", "3.0001\n");
    tested({"right.cpp"}, 1);
    tested({"right.cpp", "--tolerance", "1e-3"}, 0);
    tested({"right.cpp", "--tolerance", "1e-6"}, 1);
    put("icpc.c", R"(#include <stdio.h>
int main(int n, char** v) { double a, o; fscanf(fopen(v[2], "r"), "%lf", &a); scanf("%lf", &o); return o <= a ? 42 : 43; })");
    put("lib.c", R"(#include <stdio.h>
int main(int n, char** v) { double a, o; fscanf(fopen(v[3], "r"), "%lf", &a); fscanf(fopen(v[2], "r"), "%lf", &o); return o > a; })");
    for (const char* checker : {"icpc.c", "lib.c"}) {
        tested({"right.cpp", "--checker", checker}, 0);
        EXPECT_EQ(
            column(tested({"../wrong.cpp", "--tests", ".", "--checker", checker}, 1)["tests"], "verdict"),
            (Json{"AC", "WA"}));
    }
    put("judge.yaml", "format: 1\ntolerance: 0.001\n");
    tested({"right.cpp"}, 0);
    EXPECT_THAT(refusal({"test", "--checker", "exakt"}), HasSubstr("Did you mean \"exact\""));
}

TEST_F(LooseTests, AProgramThatOpensFilesIsToldTheFlag) {
    put("word.c", R"(#include <stdio.h>
int main(void) { long a = 0, b = 0; freopen("word.in", "r", stdin); freopen("word.out", "w", stdout);
scanf("%ld %ld", &a, &b); printf("%ld\n", a + b); })");
    EXPECT_THAT(tested({"word.c"}, 1)["message"].get<std::string>(), EndsWith("add --io word"));
    put("3.in", "1 1");
    EXPECT_THAT(text({"test", "word.c", "--test", "3"}, 0), HasSubstr("add --io word"));
    tested({"word.c", "--io", "word"}, 0);
    grade({"../sum", "word.c", "--io", "word"}, 0);
    scratch.write("sum/judge.yaml", "io: word");
    grade({"../sum", "word.c"}, 0);
}

TEST_F(LooseTests, IncludedHeadersAreFoundAndDefinesReachThem) {
    put("a.c", "#include \"debug.h\"\nint main(void) { long a, b; scanf(\"%ld %ld\", &a, &b); SAY(a + b); }");
    put("debug.h",
        "#include <stdio.h>\n#ifdef LOCAL\n#include \"lib/say.h\"\n#else\n#define SAY(x)\n#endif\n");
    put("lib/say.h", "#include \"../../format.h\"\n#define SAY(x) printf(FORMAT, x)\n");
    scratch.write("format.h", "#define FORMAT \"%ld\\n\"\n");
    EXPECT_EQ(tested({"a.c"}, 1)["verdict"], "WA");
    tested({"--define", "LOCAL", "a.c"}, 0);
    // `grade` is also for other people's sources, which must not reach outside their folder.
    EXPECT_EQ(grade({"../sum", "a.c"}, 1)["verdict"], "WA");
    EXPECT_EQ(grade({"../sum", "a.c", "--define", "LOCAL"}, 1)["verdict"], "CE");
}

TEST_F(LooseTests, TheDifferenceShowsWhatCannotBeSeenAndFitsTheTerminal) {
    EXPECT_THAT(difference("日本\nab\n", "日本\na\u200Bb\n"),
                HasSubstr("  1 日本     │ 日本\n  2 ab       ≠ a<U+200B>b\n"));
    EXPECT_THAT(difference("a b\nc\n", "a  b\n", "exact"),
                AllOf(HasSubstr("≠ a ·b\n"), HasSubstr("≠ (no line)\n")));
    const std::string start =
        replace_all(std::string(5000, '.'), ".", "7\n") + replace_all(std::string(3000, '.'), ".", "8 ");
    EXPECT_THAT(difference(start + "yes\n", start + "no\n"),
                HasSubstr("  5001 …8 8 8 8 yes ≠ …8 8 8 8 no\n"));
    options.environment["COLUMNS"] = "30";
    EXPECT_THAT(difference("yes\n", "no\n"), HasSubstr("  1 - yes\n    + no\n"));
}

TEST_F(LooseTests, WatchRunsAgainAfterASaveByRenamingAndAfterANewTest) {
    Command watch(judge_words({"test", "--watch"}), options);
    const auto shows = [&](const char* words) {
        return eventually([&] { return contains(watch.out(), words); });
    };
    ASSERT_TRUE(shows("2/2 passed"));
    fs::rename(scratch / "wrong.cpp", scratch / "own/right.cpp");
    ASSERT_TRUE(shows("1/2 passed"));
    put_test("3", "1 1", "2");
    EXPECT_TRUE(shows("2/3 passed"));
    ::kill(watch.id(), SIGINT);
    EXPECT_EQ(watch.wait().signal, SIGINT);
}

TEST_F(LooseTests, WhatToolsLeaveIsNoTestAndAGeneratorIsNoSolution) {
    put("env/pyvenv.cfg", "");
    put("build/CMakeCache.txt", "");
    put_test("env/lib/1", "x", "y");
    put_test("build/1", "x", "y");
    put("gen.py", "");
    fs::last_write_time(scratch / "own/right.cpp", fs::file_time_type::clock::now() - std::chrono::hours(1));
    EXPECT_EQ(column(tested({}, 0)["tests"], "name"), (Json{"2", "10"}));
    put("input.txt", "1 1");
    put("output.txt", "2");
    EXPECT_EQ(column(tested({}, 0)["problem"]["warnings"], "code"), (Json{"doubtful-answer"}));
}

TEST_F(LooseTests, OtherProblemsTestsAreLeftOut) {
    put("old/main.cpp", "");
    put_test("old/test/1", "1 1", "no");
    put("tests/gen.py", "");
    put_test("tests/3", "1 1", "2");
    EXPECT_EQ(column(tested({"right.cpp"}, 0)["tests"], "name"), (Json{"2", "10", "tests/3"}));

    for (const std::string name : {"a", "a2", "a_slow", "c"}) {
        put("round/" + name + ".cpp", sum_solution);
    }
    put_test("round/a1", "1 1", "2");
    put_test("round/a2", "1 2", "3");
    EXPECT_THAT(refusal({"test", "round/c.cpp"}), HasSubstr("c1.in"));
    put_test("round/B/1", "1 1", "no");
    for (const std::string name : {"a", "a2", "a_slow"}) {
        EXPECT_EQ(column(tested({"round/" + name + ".cpp"}, 0)["tests"], "name"), (Json{"a1", "a2"})) << name;
    }
}

TEST_F(LooseTests, ASourceAboveReceivedProblemsGetsTheSettingsOfItsOwn) {
    put("round/a.cpp", sum_solution);
    put_test("round/a-sum/sample-1", "1 1", "2.25");
    put("round/a-sum/judge.yaml", "tolerance: 0.5\n");
    put_test("round/b-product/sample-1", "1 1", "1");
    EXPECT_EQ(tested({"round/a.cpp"}, 0)["tests_total"], 1);
    EXPECT_EQ(column(grade({"round", "round/a.cpp"}, 1)["problem"]["warnings"], "code"),
              (Json{"unread-settings"}));
}

TEST_F(LooseTests, StressReadsTheSettingsAndSavesAmongTheSourcesOwnTests) {
    put("round/a.cpp", read_file(scratch / "wrong.cpp"));
    put("round/b.cpp", sum_solution);
    put("round/gen.c", "#include <stdio.h>\nint main(void) { puts(\"10 20\"); }");
    const Words stress{"stress",      "round/a.cpp", "--against", "right.cpp",
                       "--generator", "round/gen.c", "--cases",   "1"};
    put("round/judge.yaml", "tolerance: 2\n");
    text(stress, 0);
    fs::remove(scratch / "own/round/judge.yaml");
    put_test("round/b1", "1 1", "2");
    EXPECT_THAT(text(stress, 1), HasSubstr("a-stress-1.in"));
    EXPECT_EQ(column(tested({"round/a.cpp"}, 1)["tests"], "name"), (Json{"a-stress-1"}));
    EXPECT_EQ(column(tested({"round/b.cpp"}, 0)["tests"], "name"), (Json{"b1"}));
}

}  // namespace
}  // namespace judge::test
