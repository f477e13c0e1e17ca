#include "tests/formats/package_session.hpp"

namespace judge::test {
namespace {

// The input is an order for the solution, and then one for the interactor itself.
constexpr const char* interactor_source = R"(#include <csignal>
#include <cstdio>
#include <cstring>
int main(int, char** argv) {
    char order[99], mood[99] = "", reply[99] = "";
    std::fscanf(std::fopen(argv[1], "r"), "%s %s", order, mood);
    std::signal(SIGPIPE, SIG_IGN);
    if (*mood == 'r') return 43;
    if (*mood != 'm') std::printf("%s\n", order), std::fflush(stdout);
    std::scanf("%98s", reply);
    return *mood == 'z' ? 0 : std::strcmp(reply, "ok") ? 43 : 42;
})";

// Fails in its own way as soon as the interactor is gone.
constexpr const char* chatter_source = R"(#include <cstdio>
int main() { for (char word[99];;) { std::puts("hello"); std::fflush(stdout); if (std::scanf("%98s", word) < 1) __builtin_trap(); } }
)";

class Interactive : public PackageSession {
protected:
    Interactive() {
        put({{"problem.yaml",
              "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 0.3}\n"},
             {"output_validator/interact.cpp", interactor_source}});
    }
};

TEST_F(Interactive, EachSideGetsItsOwnBlame) {
    put_orders({{"secret/1", "pass"},
                {"secret/2", "wrong"},
                {"secret/3", "exit"},
                {"secret/4", "spin"},
                {"secret/5", "spin reject"},
                {"secret/6", "pass zero"}});
    EXPECT_EQ(outcome({"./p", "puppet.cpp", "--all"}), "WA: AC WA RTE TLE WA JE");
}

TEST_F(Interactive, AnInteractorThatRejectsFirstGivesWaAThousandTimes) {
    Files orders;
    for (int test = 0; test < 1000; ++test) {
        orders["secret/" + std::to_string(test)] = test % 2 == 0 ? "pass reject" : "pass";
    }
    put_orders(orders);
    const Json tests = grade({"./p", scratch.write("chatter.cpp", chatter_source), "--all"}, 1).at("tests");
    EXPECT_EQ(std::ranges::count(column(tests, "verdict"), "WA"), 1000);
}

TEST_F(Interactive, ADeadlockEndsAtTheWallLimit) {
    put_orders({{"secret/1", "pass mute"}});
    const Json report = grade({"./p", "puppet.cpp"}, 1);
    EXPECT_EQ(report.at("verdict"), "TLE");
    EXPECT_GE(report.at("tests").at(0).at("wall_seconds"), 1.6);
    EXPECT_THAT(report.at("message").get<std::string>(), HasSubstr("Flush"));
}

TEST_F(Interactive, ShowGivesTheDialogueAndNotTheInteractorsSecret) {
    put_orders({{"sample/1", "hidden"}, {"secret/1", "pass"}});
    put({{"data/sample/1.interaction", "<pass\n>ok\n"}});
    EXPECT_THAT(text({"show", "./p"}, 0), testing::AllOf(HasSubstr(">ok"), Not(HasSubstr("hidden"))));
}

// Trusts the solution to be brief. The input names its weakness.
constexpr const char* trusting_interactor = R"(#include <cstdio>
#include <cstdlib>
#include <cstring>
int main(int, char** argv) {
    char order[99], weakness[99];
    std::fscanf(std::fopen(argv[1], "r"), "%s %s", order, weakness);
    std::printf("%s\n", order), std::fflush(stdout);
    char* text = nullptr;
    for (size_t size = 0; getline(&text, &size, stdin) > 0;) {
        if (*weakness == 'c') __builtin_trap();
        if (*weakness == 'm') std::memset(text = (char*)std::malloc(size = 1 << 20), 1, 1 << 20);
        if (*weakness == 't') for (volatile int turn = 0;; turn = 1) {}
        if (*weakness == 'o') std::fprintf(stderr, "%2000000s", text);
        if (*text == '!') return 42;
        if (*text == 'x') return 43;
        if (*text == '?') std::puts("more"), std::fflush(stdout);
    }
    return 43;
})";

constexpr const char* flooder_source = R"(#include <cstdio>
#include <cstring>
int main() {
    static char order[99], ones[65536];
    std::scanf("%s", order);
    std::memset(ones, '1', sizeof ones);
    while (*order == 't') std::fwrite(ones, 1, sizeof ones, stdout);
    while (*order == 'l') std::puts("1");
    if (*order == 'b') for (int piece = 0; piece < 1500; ++piece) std::fwrite(ones, 1, sizeof ones, stdout);
    if (*order == 'w') return std::puts("x") < 0;
    // As many right solutions do, it would go on asking for ever at the end of its input.
    do std::puts("?"), std::fflush(stdout); while (std::scanf("%s", order) < 1);
    std::puts("!");
})";

class Flooding : public PackageSession {
protected:
    Flooding() {
        put({{"problem.yaml",
              "problem_format_version: 2025-09\ntype: interactive\nlimits: {time_limit: 2, output: 1, "
              "validation_time: 1, validation_memory: 64, validation_output: 1}\n"},
             {"output_validator/interact.cpp", trusting_interactor}});
        scratch.write("flooder.cpp", flooder_source);
    }
};

TEST_F(Flooding, WhatAFloodDoesToTheInteractorIsTheSolutionsFault) {
    put_orders({{"secret/1", "token sound"},
                {"secret/2", "bounded sound"},
                {"secret/3", "lines memory"},
                {"secret/4", "lines time"},
                {"secret/5", "lines crash"},
                {"secret/6", "wrong output"}});
    EXPECT_EQ(outcome({"./p", "flooder.cpp", "--all"}), "OLE: OLE OLE OLE OLE OLE WA");
}

TEST_F(Flooding, AnInteractorThatFailsOnARightSolutionIsBroken) {
    put_orders({{"secret/1", "ask sound"},
                {"secret/2", "ask crash"},
                {"secret/3", "ask time"},
                {"secret/4", "ask output"}});
    EXPECT_EQ(outcome({"./p", "flooder.cpp", "--all"}), "JE: AC JE JE JE");
}

using ValidatorScripts = PackageSession;

TEST_F(ValidatorScripts, EachPassGetsTheInputThatTheValidatorWrote) {
    put({{"problem.yaml", new_format + "type: multi-pass\n"},
         {"output_validator/run", R"(read reply; [ "$reply" = ok ] || exit 43
            read order rest <"$1"; [ -z "$rest" ] || echo "$rest" >"$3/nextpass.in"; exit 42)"}});
    put_orders({{"secret/1", "pass pass"},
                {"secret/2", "pass wrong"},
                {"secret/3", "pass abort"},
                {"secret/4", "a b c"}});
    EXPECT_EQ(outcome({"./p", "puppet.cpp", "--all"}), "WA: AC WA RTE JE");
}

TEST_F(ValidatorScripts, ABuildScriptMakesTheProgram) {
    put({{"problem.yaml", "validation: custom\n"},
         {".timelimit", "1"},
         {"output_validators/v/build", "#!/bin/sh\r\nset -e\r\ncc -o run src/v.c\r\nchmod +x run\r\n"},
         {"output_validators/v/src/v.c",
          "#include <stdio.h>\nint main(void) { return getchar() == 'n' ? 42 : 43; }\n"}});
    put_orders({{"secret/1", "wrong"}, {"secret/2", "pass"}});
    EXPECT_EQ(outcome({"./p", "puppet.cpp"}), "WA: AC WA");
    put({{"output_validators/v/build", "true"}});
    EXPECT_THAT(grade({"./p", "puppet.cpp"}, 3).at("message").get<std::string>(), HasSubstr("no file run"));
}

TEST_F(ValidatorScripts, AStaticValidatorSeesTheSubmittedFiles) {
    put({{"problem.yaml", new_format},
         {"static_validator/run",
          R"([ "$1 $2" = "cpp puppet.cpp" ] || exit 1; grep -q "$4" "$2" && exit 43; exit 42)"},
         {"data/secret/test_group.yaml",
          "static_validation_score: pass-fail\nstatic_validator_args: [goto]\n"}});
    put_orders({{"secret/1", "pass"}});
    EXPECT_EQ(outcome({"./p", "puppet.cpp"}), "AC: AC AC");
    put({{"data/secret/test_group.yaml",
          "static_validation_score: pass-fail\nstatic_validator_args: [scanf]\n"}});
    EXPECT_EQ(outcome({"./p", "puppet.cpp"}), "WA: WA");
}

}  // namespace
}  // namespace judge::test
