#include <gmock/gmock.h>
#include <sched.h>

#include <csignal>
#include <list>

#include "judge/base/files/system_call.hpp"
#include "tests/sandbox/harness/probe_runner.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

// Keeps this thread, and all that it starts, on one core, with rivals that compute there.
class CrowdedCore {
public:
    explicit CrowdedCore(std::size_t rivals) {
        checked(::sched_getaffinity(0, sizeof before_, &before_), "read the affinity");
        cpu_set_t one{};
        CPU_SET(static_cast<std::size_t>(::sched_getcpu()), &one);
        checked(::sched_setaffinity(0, sizeof one, &one), "set the affinity");
        // A kernel with autogroups shares a core among sessions, so that one session's rivals count as one.
        const std::vector<std::string> rival{"setsid", JUDGE_BIN_DIR "/probe-limits", "spin", "10000"};
        while (rivals_.size() < rivals) {
            rivals_.emplace_back(rival);
        }
    }
    CrowdedCore(const CrowdedCore&) = delete;
    CrowdedCore& operator=(const CrowdedCore&) = delete;
    ~CrowdedCore() { ::sched_setaffinity(0, sizeof before_, &before_); }

private:
    cpu_set_t before_{};
    std::list<Command> rivals_;
};

sandbox::RunRequest request_within(const std::string& command, Seconds time) {
    sandbox::RunRequest request = ProbeRunner::request_for("limits " + command);
    request.limits.cpu_time = request.limits.wall_time = time;
    return request;
}

TEST(WallLimit, ABusyMachineDoesNotCostAProgramThatComputesAndNaps) {
    const CrowdedCore core(8);
    // On an idle machine it takes 0.3 s.
    const sandbox::RunResult result =
        ProbeRunner().pool.run(request_within("spin-and-nap 100", Seconds(0.4)), {});
    EXPECT_TRUE(result.succeeded());
    EXPECT_GT(result.wall_time, Seconds(0.4));
}

TEST(WallLimit, NorDoesItInADialogue) {
    const CrowdedCore core(8);
    const sandbox::InteractiveResult result =
        ProbeRunner().pool.run_interactive({.program = request_within("spin-and-nap 100", Seconds(0.4)),
                                            .partner = request_within("copy 3", Seconds(9))},
                                           {});
    EXPECT_TRUE(result.program.succeeded());
    EXPECT_GT(result.program.wall_time, Seconds(0.4));
}

TEST(WallLimit, NoWayOfWaitingPassesForABusyMachine) {
    const CrowdedCore core(1);
    ProbeRunner bench;
    for (const char* command : {"sleep 60000", "nap-threads 2", "nap-threads 200", "yield"}) {
        EXPECT_THAT(bench.pool.run(request_within(command, Seconds(0.2)), {}).exceeded,
                    testing::AnyOf(sandbox::Limit::wall_time, sandbox::Limit::cpu_time))
            << command;
    }
}

TEST(WallLimit, SleepCannotPassForWaitingOnTheDisk) {
    ProbeRunner bench;
    sandbox::RunRequest request = request_within("sleep-behind-vfork 60000", Seconds(0.2));
    EXPECT_EQ(bench.pool.run(request, {}).signal, SIGABRT);
    request.limits.processes = 4;  // which needs vfork
    EXPECT_EQ(bench.pool.run(request, {}).exceeded, sandbox::Limit::wall_time);
}

}  // namespace
}  // namespace judge::test
