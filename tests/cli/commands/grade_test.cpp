#include "judge/base/codecs/sha256.hpp"
#include "tests/cli/session.hpp"

namespace judge::test {
namespace {

using Grade = Session;

TEST_F(Grade, AnAcceptedReportSaysWhatWasJudgedAndHow) {
    const Json report = grade({"sum", "./right.cpp"}, 0);
    EXPECT_EQ(report["verdict"], "AC");
    EXPECT_EQ(report["problem"]["id"], "sum");
    EXPECT_EQ(report["submission"], (Json{{"name", "right.cpp"},
                                          {"path", "./right.cpp"},
                                          {"language", "cpp"},
                                          {"digest", sha256(sum_solution)}}));
    EXPECT_EQ(column(report["tests"], "name"), (Json{"sample/1", "secret/1", "secret/2"}));
    EXPECT_GT(report["tests"][0]["memory_bytes"], 0);
    EXPECT_EQ(report["isolation"][0], "seccomp");
}

TEST_F(Grade, StopsAtTheFirstFailureUnlessToldOtherwise) {
    EXPECT_EQ(column(grade({"sum", "wrong.cpp"}, 1)["tests"], "verdict"), (Json{"AC", "WA"}));
    EXPECT_EQ(column(grade({"sum", "wrong.cpp", "--all", "--jobs", "1"}, 1)["tests"], "verdict"),
              (Json{"AC", "WA", "AC"}));
    EXPECT_EQ(grade({"sum", "wrong.cpp", "--samples"}, 0)["message"], "passed 1 sample");
}

TEST_F(Grade, EveryVerdictOfATestHasValidJson) {
    write_puppet_package(scratch, {"segfault", "exit", "wrong", "spin", "hog", "flood"});
    scratch.write("puppet/data/secret/3.yaml", "hint: Say ok.");
    const Json report = grade({"puppet", "puppet.cpp", "--all", "--time-limit", "0.5"}, 1);
    EXPECT_EQ(report["verdict"], "RTE");
    const Json& tests = report["tests"];
    ASSERT_EQ(column(tests, "verdict"), (Json{"RTE", "RTE", "WA", "TLE", "MLE", "OLE"}));
    EXPECT_EQ((Json{tests[0]["signal"], tests[0]["exit_code"], tests[1]["signal"], tests[1]["exit_code"]}),
              (Json{"SIGSEGV", nullptr, nullptr, 7}));
    EXPECT_EQ(tests[2]["excerpts"],
              (Json{{"input", "wrong\n"}, {"expected", "ok\n"}, {"output", "no\n"}, {"stderr", ""}}));
    EXPECT_EQ(tests[2]["hint"], "Say ok.");
    EXPECT_THAT(tests[3]["message"].get<std::string>(), HasSubstr("more than 0.5 s"));
}

TEST_F(Grade, AJudgeErrorExitsWithThree) {
    scratch.write("sum/judge.yaml", "checker: count");
    scratch.write("sum/data/sample/1.ans", "three");
    EXPECT_EQ(grade({"sum", "right.cpp"}, 3)["verdict"], "JE");
}

TEST_F(Grade, TheMemoryLimitCanBeOverridden) {
    write_puppet_package(scratch, {"hog"});
    const Json report = grade({"puppet", "puppet.cpp", "--memory-limit", "128", "--time-limit=20"}, 0);
    EXPECT_EQ(report["limits"]["memory_bytes"], mebibytes(128).count);
    EXPECT_GT(report["tests"][0]["memory_bytes"], mebibytes(99).count);
}

TEST_F(Grade, ADirectoryIsOneProgram) {
    scratch.write("team/main.cpp",
                  "#include \"lib/add.h\"\n" + replace_all(sum_solution, "a + b", "add(a, b)"));
    scratch.write("team/lib/add.h", "long add(long, long);");
    scratch.write("team/lib/-add.cc", "long add(long a, long b) { return a + b; }");
    EXPECT_EQ(grade({"sum", "team/"}, 0)["submission"]["name"], "team");
}

TEST_F(Grade, AFolderOfSolutionsIsToldFromAProgram) {
    scratch.write("class/ann.cpp", sum_solution);
    scratch.write("class/bob.cpp", sum_solution);
    EXPECT_THAT(grade({"sum", "class"}, 1)["message"].get<std::string>(), HasSubstr("class/*.cpp"));
}

TEST_F(Grade, SeveralSourcesGiveALineEachInTheirOrderAndTheWorstExitCode) {
    const std::string out = text({"grade", "sum", "wrong.cpp", "absent.cpp", "right.cpp", "--json"}, 2);
    const std::vector<std::string_view> lines = lines_of(out);
    ASSERT_EQ(lines.size(), 3);
    EXPECT_EQ(valid_report(lines[0], "grade")["verdict"], "WA");
    EXPECT_EQ(valid_report(lines[1], "error")["error"]["file"], "absent.cpp");
    EXPECT_EQ(valid_report(lines[2], "grade")["verdict"], "AC");
    text({"grade", "sum", "wrong.cpp", "right.cpp"}, 1);
    text({"grade", "sum", "right.cpp", "right.cpp"}, 0);
}

TEST_F(Grade, LogsStayOffStdout) {
    const CommandResult result = run_judge({"grade", "sum", "right.cpp", "--json", "--verbose"}, options);
    EXPECT_EQ(valid_report(result.out, "grade")["verdict"], "AC");
    EXPECT_THAT(result.err, HasSubstr("debug"));
}

}  // namespace
}  // namespace judge::test
