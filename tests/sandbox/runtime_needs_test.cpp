#include <gmock/gmock.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>

#include "tests/sandbox/harness/probe_runner.hpp"

namespace judge::test {
namespace {

class InEveryModeRuntimeNeeds : public testing::Test {
protected:
    bool succeeds(const std::string& attempt, const sandbox::Runtime& runtime) {
        sandbox::RunRequest request = ProbeRunner::request_for("escapes " + attempt);
        request.runtime = runtime;
        const std::string output = read_up_to(bench_.pool.run(request, {}).output.get(), kibibytes(1));
        EXPECT_THAT(output, testing::AnyOf("ok\n", "escaped\n")) << attempt;
        return output != "ok\n";
    }

    const sandbox::Runtime all_{.event_loop = true, .thread_priorities = true, .own_memory_map = true};
    ProbeRunner bench_;
};

TEST_F(InEveryModeRuntimeNeeds, AnEventLoopIsOnlyForThoseThatAsk) {
    for (const char* attempt : {"epoll -", "eventfd -"}) {
        EXPECT_TRUE(succeeds(attempt, {.event_loop = true}));
        EXPECT_FALSE(succeeds(attempt, {}));
    }
}

TEST_F(InEveryModeRuntimeNeeds, TheOwnMemoryMapIsShownInEachRunThatAsks) {
    for (int run = 0; run < 3; ++run) {
        EXPECT_TRUE(succeeds("read /proc/self/maps", all_));
        if (std::ranges::count(bench_.pool.isolation(), "landlock") > 0) {
            EXPECT_FALSE(succeeds("read /proc/self/maps", {}));
            EXPECT_FALSE(succeeds("read /proc/self/mountinfo", all_));
        }
    }
}

TEST_F(InEveryModeRuntimeNeeds, TogetherTheyOpenNothingElse) {
    const Scratch open;
    fs::permissions(open.path(), fs::perms::all);
    const std::string answer = open.write("1.ans", "secret");
    const std::string self = std::to_string(::getpid());
    const int policy = ::sched_getscheduler(0);
    for (const std::string& attempt :
         {"read " + answer, "read-through-proc " + answer, "memory-map " + self, "command-line " + self,
          "kill " + self, "idle " + self, std::string("idle 0"), std::string("shared-memory -")}) {
        EXPECT_FALSE(succeeds(attempt, all_)) << attempt;
    }
    EXPECT_EQ(::sched_getscheduler(0), policy);
}

}  // namespace
}  // namespace judge::test
