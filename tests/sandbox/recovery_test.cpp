#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "judge/base/diagnostic.hpp"
#include "judge/sandbox/host/own_cgroup.hpp"
#include "judge/sandbox/repeat.hpp"
#include "tests/sandbox/harness/probe_runner.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using testing::IsEmpty;

// Waits for a probe other than `earlier`, and returns the keeper, the server and the probe.
std::vector<pid_t> next_run(pid_t earlier = 0) {
    std::vector<pid_t> probes;
    EXPECT_TRUE(eventually([&] {
        probes = processes_named("probe", ::getpid());
        return !probes.empty() && probes.front() != earlier;
    }));
    std::vector<pid_t> all = processes_named("judge-sandbox", ::getpid());
    all.push_back(probes.at(0));
    return all;
}

void expect_nothing_left(pid_t judge) {
    EXPECT_TRUE(eventually([] { return descendants_of(::getpid()).empty(); }));
    EXPECT_THAT(run_cgroups_of(judge), IsEmpty());
}

std::future<TestResult> start_sleeper(ProbeRunner& bench) {
    return std::async(std::launch::async, [&] { return bench.grade({.command = "limits sleep 700"}); });
}

TEST(InEveryModeRecovery, ARunIsRepeatedWhicheverProcessesAreKilled) {
    for (const std::vector<std::size_t>& victims : {std::vector<std::size_t>{0}, {1}, {2}, {0, 1}}) {
        {
            ProbeRunner bench;
            std::future<TestResult> result = start_sleeper(bench);
            const std::vector<pid_t> run = next_run();
            for (const std::size_t victim : victims) {
                ::kill(run.at(victim), SIGKILL);
            }
            const TestResult graded = result.get();
            EXPECT_EQ(graded.verdict, Verdict::accepted) << graded.message;
        }
        expect_nothing_left(::getpid());
    }
}

TEST(InEveryModeRecovery, AKilledJudgeLeavesNothing) {
    const auto cgroup = sandbox::OwnCgroup::shared();  // so that the child finds it ready
    const Scratch scratch;
    const pid_t judge = ::fork();
    if (judge == 0) {
        sandbox::RunRequest request = ProbeRunner::request_for("limits family");
        request.limits.processes = 8;
        sandbox::Pool({.helper = Mode::current().helper(), .scratch = scratch.path()}).run(request, {});
        ::_exit(0);
    }
    EXPECT_TRUE(eventually([&] { return processes_named("probe", judge).size() == 4; }));
    const auto killed_at = std::chrono::steady_clock::now();
    ::kill(judge, SIGKILL);
    ::waitpid(judge, nullptr, 0);
    expect_nothing_left(judge);
    EXPECT_LT(std::chrono::steady_clock::now() - killed_at, Seconds(25)) << "the probes ended by themselves";
}

TEST(InEveryModeRecovery, AKilledServerLeavesNoGrandchildren) {
    ProbeRunner bench;
    sandbox::RunRequest request = ProbeRunner::request_for("limits family");
    request.limits.processes = 8;
    auto run = std::async(std::launch::async, [&] { bench.pool.run(request, {}); });
    ASSERT_TRUE(eventually([] { return processes_named("probe", ::getpid()).size() == 4; }));
    ::kill(next_run().at(1), SIGKILL);
    EXPECT_THROW(run.get(), JudgeError);
    EXPECT_THAT(processes_named("probe", ::getpid()), IsEmpty());
}

TEST(Recovery, AHelperKilledTwiceIsAJudgeError) {
    ProbeRunner bench;
    std::future<TestResult> result =
        std::async(std::launch::async, [&] { return bench.grade({.command = "limits sleep 20000"}); });
    const std::vector<pid_t> first = next_run();
    ::kill(first.at(1), SIGKILL);
    ::kill(next_run(first.at(2)).at(1), SIGKILL);
    EXPECT_EQ(result.get().verdict, Verdict::judge_error);
    EXPECT_EQ(bench.grade({.command = "limits nothing"}).verdict, Verdict::accepted);
}

TEST(Recovery, AKilledProgramAndALostHelperEachHaveTheirOwnRepeat) {
    for (const int run_that_loses_helper : {1, 2}) {
        int runs = 0;
        const sandbox::Outcome outcome = sandbox::repeat_if_killed([&] {
            if (++runs == run_that_loses_helper) {
                throw sandbox::HelperLost();
            }
            sandbox::Outcome killed;
            killed.signal = SIGKILL;
            return killed;
        });
        EXPECT_EQ(outcome.signal, SIGKILL);
        EXPECT_EQ(runs, 3);
    }
}

TEST(Recovery, AStopEndsTheRunAndKeepsTheHelper) {
    ProbeRunner bench;
    std::stop_source stop;
    auto run = std::async(std::launch::async, [&] {
        bench.pool.run(ProbeRunner::request_for("limits sleep 30000"), stop.get_token());
    });
    const std::vector<pid_t> processes = next_run();
    stop.request_stop();
    EXPECT_THROW(run.get(), Cancelled);
    EXPECT_FALSE(is_running(processes.at(2)));
    EXPECT_EQ(bench.grade({.command = "limits nothing"}).verdict, Verdict::accepted);
    EXPECT_TRUE(is_running(processes.at(1)));
}

}  // namespace
}  // namespace judge::test
