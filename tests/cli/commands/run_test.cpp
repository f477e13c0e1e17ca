#include <csignal>
#include <thread>

#include "judge/base/text/terminal_filter.hpp"
#include "tests/cli/session.hpp"
#include "tests/cli/user_terminal.hpp"

namespace judge::test {
namespace {

// Its first word says what it does.
constexpr std::string_view run_subject = R"(#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
int main(void) {
    char word[99] = "";
    long number = 0, sum = 0;
    printf("Order: ");
    scanf("%98s", word);
    if (!strcmp(word, "spin")) for (volatile int i = 0;;) i = 1;
    if (!strcmp(word, "sleep")) pause();
    if (!strcmp(word, "grow")) for (char* volatile block;;) memset(block = malloc(1 << 20), 1, 1 << 20);
    if (!strcmp(word, "flood")) for (;;) puts("flood");
    if (!strcmp(word, "much")) for (int i = 0; i < 100000; ++i) puts("123456789");
    if (!strcmp(word, "crash")) abort();
    if (!strcmp(word, "fail")) { fflush(stdout); fputs("oops", stderr); printf("!"); return 7; }
    if (!strcmp(word, "title")) puts("\033]0;mine\a \033[31mred");
    if (strcmp(word, "sum")) return 0;
    while (scanf("%ld", &number) == 1) sum += number;
    clearerr(stdin);
    printf("sum %ld, then %d\n", sum, getchar());
}
)";

class RunCommand : public Session {
protected:
    RunCommand() { scratch.write("a.c", run_subject); }

    Json run(const std::string& input, int exit_code, Words more = {}) {
        options.input = input;
        more.insert(more.begin(), {"run", "a.c"});
        return json(more, exit_code, "run");
    }

    CommandResult in_shell(const std::string& line) const {
        return Command({"sh", "-c", line, judge_words({}).front()}, options).wait();
    }
};

TEST_F(RunCommand, PassesOutputOnUnchangedAndReportsOnStderr) {
    options.input = "sum 1 2";
    const CommandResult result = run_judge({"run", "a.c"}, options);
    EXPECT_EQ(result.exit_code, 0);
    EXPECT_EQ(result.out, "Order: sum 3, then -1\n");
    EXPECT_THAT(result.err,
                testing::ContainsRegex("Finished: [0-9.]+ s of CPU time, [0-9.]+ MiB of memory\n$"));
}

TEST_F(RunCommand, ReadsAFileAsAnEditorSavedIt) {
    scratch.write("1.in", "\xEF\xBB\xBFsum\r\n4 5\r\n");
    const Json report = run("ignored", 0, {"--input", "1.in"});
    EXPECT_EQ(report["status"], "ok");
    EXPECT_EQ(report["stdout"], "Order: sum 9, then -1\n");
    EXPECT_EQ(report["exit_code"], 0);
    EXPECT_GT(report["memory_bytes"], 0);
    EXPECT_EQ(in_shell(R"("$0" run a.c < 1.in)").out, "Order: sum 9, then -1\n");
}

TEST_F(RunCommand, NamesWhatStoppedTheProgram) {
    EXPECT_EQ(run("spin", 1, {"--time-limit", "0.1"})["status"], "TLE");
    EXPECT_EQ(run("sleep", 1, {"--time-limit", "0.05"})["status"], "TLE");
    EXPECT_EQ(run("grow", 1, {"--memory-limit", "32"})["status"], "MLE");
    EXPECT_EQ(run("crash", 1)["signal"], "SIGABRT");
    const Json flooded = run("flood", 1, {"--output-limit", "1"});
    EXPECT_EQ(flooded["status"], "OLE");
    EXPECT_EQ(flooded["stdout"].get<std::string>().size(), mebibytes(1).count);
    const Json failed = run("fail", 1);
    EXPECT_EQ((Json{failed["status"], failed["exit_code"], failed["stderr"]}), (Json{"RTE", 7, "oops"}));
}

TEST_F(RunCommand, ARuntimeThatRefusesMemoryGivesMle) {
    scratch.write("a.txt", "raise MemoryError\n");
    EXPECT_EQ(json({"run", "a.txt", "--language", "python3"}, 1, "run")["status"], "MLE");
}

TEST_F(RunCommand, ReportsACompileErrorAndMissingFiles) {
    EXPECT_EQ(json({"run", "a.c", "--input", "absent"}, 2, "error")["error"]["code"], "missing-file");
    EXPECT_EQ(json({"run", "absent.c"}, 2, "error")["error"]["code"], "missing-file");
    scratch.write("a.c", "nope");
    const Json report = run("", 1);
    EXPECT_EQ(report["status"], "CE");
    EXPECT_THAT(report["compile_log"].get<std::string>(), HasSubstr("a.c:1"));
}

TEST_F(RunCommand, KeepsTheOrderOfStdoutAndStderrInOnePlace) {
    EXPECT_THAT(in_shell(R"(echo fail | "$0" run a.c 2>&1)").out, HasSubstr("Order: oops!\nRun"));
}

TEST_F(RunCommand, ASlowWriterOrReaderCostsNoVerdict) {
    run("", 0);  // so that the compiler does not use up the waits
    const CommandResult result =
        in_shell(R"((sleep 1.5; echo much) | "$0" run a.c --time-limit 0.1 | (sleep 3; wc -c))");
    EXPECT_EQ(result.out, "1000007\n");
    EXPECT_THAT(result.err, HasSubstr("Finished"));
}

TEST_F(RunCommand, PromptsThenWaitsForAPersonAndCtrlDEndsTheInputForGood) {
    UserTerminal terminal(judge_words({"run", "a.c", "--time-limit", "0.05"}), options);
    ASSERT_TRUE(terminal.comes_to_show("Order: ")) << terminal.screen();
    std::this_thread::sleep_for(std::chrono::milliseconds(1500));  // past the limit on waiting
    terminal.type("sum 19\x7F\n2\x04\x04");
    EXPECT_EQ(terminal.wait().exit_code, 0);
    EXPECT_THAT(terminal.screen(), HasSubstr("sum 3, then -1\r\nFinished"));
}

TEST_F(RunCommand, TheProgramNeverHoldsTheTerminalAndCtrlCEndsIt) {
    UserTerminal terminal(judge_words({"run", "a.c"}), options);
    ASSERT_TRUE(terminal.comes_to_show("Order: ")) << terminal.screen();
    const pid_t program = descendants_of(terminal.id()).back();
    const fs::path process = "/proc/" + std::to_string(program);
    for (const fs::path& descriptor : sorted_entries(process / "fd")) {
        EXPECT_NE(fs::read_symlink(descriptor), terminal.path());
    }
    const std::string status = read_file(process / "stat");
    EXPECT_EQ(split(status.substr(status.rfind(')') + 1), " ").at(4), "0") << "its controlling terminal";
    terminal.type("\x03");
    EXPECT_EQ(terminal.wait().signal, SIGINT);
    EXPECT_FALSE(is_running(program));
}

TEST_F(RunCommand, AProgramThatOpensStdinByNameCanBeTypedAt) {
    scratch.write("a.py", "print(int(open('/dev/stdin').read()) * 2)\n");
    UserTerminal terminal(judge_words({"run", "a.py", "--language", "python3"}), options);
    terminal.type("21\n\x04");
    EXPECT_EQ(terminal.wait().exit_code, 0);
    EXPECT_THAT(terminal.screen(), HasSubstr("42\r\nFinished"));
}

TEST_F(RunCommand, AProgramMayColourTheTerminalButNotSteerIt) {
    UserTerminal terminal(judge_words({"run", "a.c"}), options);
    terminal.type("title\n");
    EXPECT_EQ(terminal.wait().exit_code, 0);
    EXPECT_THAT(terminal.screen(), testing::Not(HasSubstr("\033]")));
    EXPECT_THAT(terminal.screen(), HasSubstr("\033[31mred\r\n\033[0mFinished"));
}

TEST(FilteredOutput, IsTheSameWhereverItIsCut) {
    const std::string output = "é漢\033[1;31m😀\r\b\033[2J\xC2\x9B\xFF\033[3";
    const std::string expected = "é漢\033[1;31m😀\r\b" + printable("\033[2J\xC2\x9B\xFF\033[3") + "\033[0m";
    for (std::size_t cut = 0; cut <= output.size(); ++cut) {
        TerminalFilter filter;
        std::string shown = filter.pass(output.substr(0, cut));
        shown += filter.pass(output.substr(cut));
        EXPECT_EQ(shown + filter.finish(), expected) << cut;
    }
}

TEST_F(RunCommand, NamedFilesAreProvidedOrAdvisedAndTheUsersOwnStay) {
    scratch.write("a.c", R"(#include <stdio.h>
int main(void) {
    int a = 0, b = 0;
    freopen("word.in", "r", stdin);
    freopen("word.out", "w", stdout);
    scanf("%d %d", &a, &b);
    printf("%d\n", a + b);
})");
    scratch.write("word.in", "20 22\r\n");
    scratch.write("word.out", "mine");
    EXPECT_THAT(run("1 2\n", 0)["message"].get<std::string>(), HasSubstr("add --io word"));
    EXPECT_EQ(run("1 2\n", 0, {"--io", "word"})["stdout"], "3\n");
    EXPECT_EQ(in_shell("echo 2 3 | \"$0\" run a.c --io word").out, "5\n");
    EXPECT_EQ(in_shell("\"$0\" run a.c --io word </dev/null").out, "42\n");
    EXPECT_EQ(read_file(scratch / "word.out"), "mine");
}

}  // namespace
}  // namespace judge::test
