#include <deque>

#include "tests/scripts/toy_checkout.hpp"

namespace judge::test {
namespace {

using Building = ToyCheckout;

TEST_F(Building, LeavesArgumentsStreamsDirectoryAndExitCodeToTheProgram) {
    options.input = "typed";
    const CommandResult first = run("judge", {"a b", "", "*"});
    EXPECT_EQ(first.out, "[" + scratch.path().native() + "][a b][][*]typed");
    EXPECT_EQ(first.exit_code, 1);
    EXPECT_THAT(first.err, HasSubstr("configuring"));
}

TEST_F(Building, IsSilentUntilSomethingChangesAlsoThroughALink) {
    run("judge");
    fs::create_symlink(checkout / "scripts/judge", scratch / "link");
    const CommandResult again = Command({"./link"}, options).wait();
    EXPECT_EQ(again.exit_code, 1);
    EXPECT_EQ(again.err, "");
    write_program("echo new");
    EXPECT_EQ(run("judge").out, "new\n");
}

TEST_F(Building, HappensOnceWhenSeveralStartTogether) {
    write_program("echo ran");
    std::deque<Command> scripts;
    for (int count = 0; count < 4; ++count) {
        scripts.emplace_back(Words{checkout / "scripts/judge"}, options);
    }
    for (Command& script : scripts) {
        EXPECT_EQ(script.wait().out, "ran\n");
    }
    EXPECT_EQ(read_file(checkout / "build/builds"), "built\n");
}

TEST_F(Building, DoesNotHoldItsLockWhileTheProgramRuns) {
    write_program("flock --nonblock 'my clone/build' echo free");
    EXPECT_EQ(run("judge").out, "free\n");
}

TEST_F(Building, FollowsACheckoutThatWasCopiedElsewhere) {
    run("judge");
    fs::copy(checkout, scratch / "copy", fs::copy_options::recursive);
    checkout = scratch / "copy";
    write_program("echo copy");
    EXPECT_EQ(run("judge").out, "copy\n");
}

TEST_F(Building, RecoversFromAConfigurationThatWasKilled) {
    write_program("echo ran");
    run("judge");
    write_cmake_lists(
        "if(JUDGE_TESTS)\n  execute_process(COMMAND sh -c \"echo junk > build/build.ninja; kill -9 "
        "$PPID\")\nendif()\n");
    EXPECT_EQ(run("test").exit_code, 3);
    EXPECT_EQ(run("judge").out, "ran\n");
}

TEST_F(Building, AFailureIsAJudgeErrorInTheFormAskedFor) {
    write_cmake_lists("message(FATAL_ERROR broken)\n");
    EXPECT_THAT(hint_of_failure("set-up-failed"), HasSubstr("CMake"));
    EXPECT_EQ(run("judge", {"grade", "--", "--json"}).out, "");
    write_cmake_lists("add_custom_target(broken COMMAND false)\nadd_dependencies(judge broken)\n");
    EXPECT_THAT(hint_of_failure("set-up-failed"), HasSubstr("remove build/"));
}

TEST_F(Building, TheContestCommandsWaitForTheirFirstUseAndThenStay) {
    write_cmake_lists("message(WARNING \"server: [${JUDGE_SERVER}]\")\n");
    EXPECT_THAT(run("judge", {"grade", "serve", "a.cpp"}).err, HasSubstr("server: [OFF]"));
    EXPECT_THAT(run("judge", {"--json", "serve"}).err, HasSubstr("server: [ON]"));
    EXPECT_EQ(run("judge", {"grade"}).err, "");
    EXPECT_THAT(read_file(checkout / "build/CMakeCache.txt"),
                testing::ContainsRegex("JUDGE_SERVER:[A-Z]*=ON"));
}

TEST_F(Building, SoDoTheCommandsForProblems) {
    write_cmake_lists("message(WARNING \"parts: [${JUDGE_AUTHORING} ${JUDGE_SERVER}]\")\n");
    EXPECT_THAT(run("judge", {"grade", "verify", "a.cpp"}).err, HasSubstr("parts: [OFF OFF]"));
    EXPECT_THAT(run("judge", {"verify", "kings"}).err, HasSubstr("parts: [ON OFF]"));
    EXPECT_EQ(run("judge", {"grade"}).err, "");
}

TEST_F(Building, ASanitizersReportFailsTheRunThoughEveryTestPassed) {
    scratch.write("racy.sh", "echo 'data race' >\"${TSAN_OPTIONS#log_path=}.1\"\n");
    write_cmake_lists("add_test(NAME racy COMMAND sh " + (scratch / "racy.sh") + ")\n");
    const CommandResult result = run("test", {"-R", "racy"});
    EXPECT_THAT(result.out, HasSubstr("0 tests failed out of 1"));
    EXPECT_THAT(result.err, HasSubstr("data race"));
    EXPECT_EQ(result.exit_code, 1);
}

TEST_F(Building, WarningsAreErrorsOnlyOnRequest) {
    write_cmake_lists("message(WARNING \"errors: [${CMAKE_COMPILE_WARNING_AS_ERROR}]\")\n");
    EXPECT_THAT(run("judge").err, HasSubstr("errors: []"));
    options.environment["JUDGE_WARNINGS_ARE_ERRORS"] = "1";
    EXPECT_THAT(run("judge").err, HasSubstr("errors: [ON]"));
}

TEST_F(Building, TheTestScriptTurnsTheTestsOnAndPassesOnTheirResult) {
    run("judge");
    const CommandResult all = run("test");
    EXPECT_NE(all.exit_code, 0);
    EXPECT_THAT(all.out, HasSubstr("1 tests failed out of 2"));
    EXPECT_EQ(run("test", {"-R", "passes"}).exit_code, 0);
    EXPECT_EQ(run("judge").err, "");
}

TEST_F(Building, TheSanitizersGetTheirOwnDirectoryAndOnlyTheUnitTests) {
    EXPECT_THAT(run("test", {"--sanitize"}).out, HasSubstr("0 tests failed out of 1"));
    EXPECT_TRUE(fs::exists(checkout / "build/sanitize/tests-built"));
    EXPECT_FALSE(fs::exists(checkout / "build/tests-built"));
}

}  // namespace
}  // namespace judge::test
