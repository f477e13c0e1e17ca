#include <gmock/gmock.h>

#include <set>

#include "tests/support/command.hpp"
#include "tests/support/json_report.hpp"
#include "tests/support/scratch.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

// Runs `judge` after a line of shell, which finds `argument` in $0.
CommandResult judge_after(std::vector<std::string> words, const std::string& line,
                          const std::string& argument, const std::vector<std::string>& arguments) {
    words.insert(words.end(), {"bash", "-c", line + R"( && exec "$@")", argument});
    const std::vector<std::string> judge = judge_words(arguments);
    words.insert(words.end(), judge.begin(), judge.end());
    return Command(words).wait();
}

TEST(FullDisk, IsAJudgeErrorAtWhateverStepItStrikes) {
    const std::vector<std::string> own_mounts{"unshare", "--map-root-user", "--mount"};
    if (Command({"unshare", "--map-root-user", "--mount", "true"}).wait().exit_code != 0) {
        GTEST_SKIP() << "a small disk needs a mount namespace";
    }
    const Scratch scratch;
    const std::string package = scratch.write_sum_package("sum", "  output: 64\n");
    const std::string source = scratch.write("a.cpp", R"(#include <cstdio>
        int main() { long a, b; std::scanf("%ld %ld", &a, &b); std::printf("%3000000ld\n", a + b); })");
    fs::create_directory(scratch / "disk");
    std::set<int> exit_codes;
    for (const char* size : {"4k", "8k", "16k", "300k", "1200k", "2500k", "32m"}) {
        const CommandResult result = judge_after(
            own_mounts,
            std::string("mount -t tmpfs -o size=") + size + R"( small "$0" && export JUDGE_CACHE_DIR="$0")",
            scratch / "disk", {"grade", package, source, "--json"});
        exit_codes.insert(result.exit_code);
        if (result.exit_code != 0) {
            EXPECT_EQ(valid_report(result.out, "grade")["verdict"], "JE") << size;
            EXPECT_THAT(result.out, HasSubstr("No space left")) << size;
        }
    }
    EXPECT_EQ(exit_codes, std::set({0, 3}));
}

class InheritedLimits : public testing::Test {
protected:
    CommandResult grade_after(const std::string& line, std::string_view body) {
        const std::string source =
            scratch_.write("a.cpp", R"(#include <cstdio>
            int deep(int n) { volatile char frame[200] = {}; return n == 0 ? 0 : deep(n - 1) + frame[0]; }
            int main() { long a, b; std::scanf("%ld %ld", &a, &b); )" +
                                        std::string(body) + R"( std::printf("%ld\n", a + b); })");
        return judge_after({}, line, "sh",
                           {"grade", scratch_.write_sum_package(), source, "--json", "--samples"});
    }

    Scratch scratch_;
};

TEST_F(InheritedLimits, SoftOnesChangeNothing) {
    EXPECT_EQ(grade_after("ulimit -S -s 2048", "a += deep(100000);").exit_code, 0);
    EXPECT_EQ(grade_after("ulimit -S -v 3000000", "*(volatile char*)new char[3L << 30] = 0;").exit_code, 0);
}

TEST_F(InheritedLimits, ACrashThatAHardOneMayHaveCausedIsAJudgeError) {
    const CommandResult stack = grade_after("ulimit -s 8192", "a += deep(100000);");
    EXPECT_EQ(stack.exit_code, 3);
    EXPECT_THAT(stack.out, HasSubstr("ulimit -s"));
    const CommandResult space = grade_after("ulimit -v 3000000", "*(volatile char*)new char[3L << 30] = 0;");
    EXPECT_EQ(space.exit_code, 3);
    EXPECT_THAT(space.out, HasSubstr("ulimit -v"));
    EXPECT_EQ(grade_after("ulimit -s 8192 -v 3000000", "return 1;").exit_code, 1);
}

TEST_F(InheritedLimits, AStrictUmaskAndIgnoredSignalsChangeNothing) {
    const std::string cache = scratch_ / "cache";
    EXPECT_EQ(grade_after("umask 077 && trap '' CHLD PIPE && export JUDGE_CACHE_DIR=" + cache, "").exit_code,
              0);
}

}  // namespace
}  // namespace judge::test
