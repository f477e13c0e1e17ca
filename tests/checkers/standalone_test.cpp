#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>

#include <filesystem>
#include <fstream>

#include "tests/checkers/support.hpp"

#ifndef JUDGE_BIN_DIR
#define JUDGE_BIN_DIR "."
#endif

namespace checkers::test {
namespace {

class StandaloneChecker : public testing::Test {
protected:
    void SetUp() override { ASSERT_NE(::mkdtemp(folder_.data()), nullptr); }
    void TearDown() override { std::filesystem::remove_all(folder_); }

    std::string path(const std::string& name) const { return folder_ + "/" + name; }

    std::string read(const std::string& name) const {
        std::ostringstream text;
        text << std::ifstream(path(name)).rdbuf();
        return text.str();
    }

    int run(const std::string& checker, Arguments words, const std::string& output) const {
        words.insert(words.begin(), JUDGE_BIN_DIR "/checker-" + checker);
        std::vector<char*> argv(words.size() + 1);
        std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
        const MemoryFile input(output);
        posix_spawn_file_actions_t actions;
        ::posix_spawn_file_actions_init(&actions);
        ::posix_spawn_file_actions_adddup2(&actions, input.fd(), STDIN_FILENO);
        ::posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, path("stderr").c_str(),
                                           O_WRONLY | O_CREAT | O_TRUNC, 0600);
        pid_t child = 0;
        const int error = ::posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
        ::posix_spawn_file_actions_destroy(&actions);
        int status = 0;
        return error == 0 && ::waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status)
                                                                                        : -1;
    }

    int validate(const std::string& checker, const std::string& answer, const std::string& output,
                 Arguments arguments = {}) const {
        std::ofstream(path("answer")) << answer;
        arguments.insert(arguments.begin(), {"/dev/null", path("answer"), path("")});
        return run(checker, arguments, output);
    }

private:
    std::string folder_ = testing::TempDir() + "checker-XXXXXX";
};

TEST_F(StandaloneChecker, EachProgramHasItsOwnRules) {
    EXPECT_EQ(validate("exact", "1 2\n", "1 2\r\n"), 42);
    EXPECT_EQ(validate("exact", "1 2\n", "1\n2\n"), 43);
    EXPECT_EQ(validate("count", "1 2\n", "1\n2\n"), 42);
    EXPECT_EQ(validate("count", "yes\n", "YES\n"), 1);
    EXPECT_EQ(validate("tokens", "yes\n", "YES\n"), 42);
    EXPECT_EQ(validate("tokens", "yes\n", "YES\n", {"case_sensitive"}), 43);
}

TEST_F(StandaloneChecker, ExactTakesTheArgumentsThatSayWhatItDoesAnyway) {
    EXPECT_EQ(validate("exact", "a b\n", "a b\n", {"case_sensitive", "space_change_sensitive"}), 42);
    EXPECT_EQ(validate("exact", "a b\n", "A b\n", {"case_sensitive"}), 43);
}

TEST_F(StandaloneChecker, TellsTheJudgesWhatDiffers) {
    EXPECT_EQ(validate("exact", "1\n", "2\n"), 43);
    EXPECT_EQ(read("judgemessage.txt"), "line 1: expected \"1\", got \"2\"\n");
}

TEST_F(StandaloneChecker, MisuseIsNeverAVerdict) {
    EXPECT_EQ(validate("tokens", "1\n", "1\n", {"float_tolerence", "1"}), 1);
    EXPECT_THAT(read("judgemessage.txt"), testing::HasSubstr("unknown argument"));
    EXPECT_EQ(run("exact", {}, ""), 1);
    EXPECT_THAT(read("stderr"), testing::HasSubstr("usage: checker-exact"));
    EXPECT_EQ(run("exact", {"/dev/null", path("missing"), path("")}, ""), 1);
    EXPECT_THAT(read("stderr"), testing::HasSubstr("cannot open"));
    EXPECT_EQ(run("exact", {"/dev/null", path("answer"), path("missing/")}, "2\n"), 1);
    EXPECT_THAT(read("stderr"), testing::HasSubstr("cannot write"));
}

}  // namespace
}  // namespace checkers::test
