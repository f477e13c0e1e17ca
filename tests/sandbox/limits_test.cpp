#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "judge/base/parallel.hpp"
#include "tests/sandbox/harness/probe_runner.hpp"

namespace judge::test {
namespace {

using sandbox::Limit;

TEST(InEveryModeLimits, FindsTheLayersByProbing) {
    const std::vector<std::string> found = ProbeRunner().pool.isolation();
    EXPECT_THAT(found, testing::Contains("seccomp"));
    EXPECT_THAT(found, testing::IsSupersetOf(Mode::current().required()));
    EXPECT_THAT(found, testing::Each(testing::Not(testing::AnyOfArray(Mode::current().impossible()))));
}

TEST(InEveryModeLimits, EachProbeGetsItsVerdict) {
    ProbeRunner bench;
    const std::vector<Probe> probes = limit_probes();
    parallel_for(probes.size(), bench.pool.slots(), [&](std::size_t index) {
        const TestResult result = bench.grade(probes[index]);
        EXPECT_EQ(code_of(result.verdict), code_of(probes[index].expected))
            << result.name << ": " << result.message;
    });
}

TEST(InEveryModeLimits, ASignalIsReportedAsItself) {
    ProbeRunner bench;
    EXPECT_EQ(bench.grade({.command = "limits abort"}).signal, SIGABRT);
    EXPECT_EQ(bench.grade({.command = "limits null"}).signal, SIGSEGV);
    const TestResult exited = bench.grade({.command = "limits exit 139"});
    EXPECT_EQ(exited.exit_code, 139);
    EXPECT_EQ(exited.signal, std::nullopt);
}

TEST(InEveryModeLimits, MemoryIsWhatTheProgramTouchedWhateverItsStreams) {
    ProbeRunner bench;
    const Bytes touched = bench.grade({.command = "limits global 20"}).memory;
    EXPECT_GE(touched, mebibytes(20));
    EXPECT_LT(touched, mebibytes(22));
    const Probe streaming{.command = "limits copy 20000000", .output = mebibytes(32), .input = {20'000'000}};
    EXPECT_LT(bench.grade(streaming).memory, mebibytes(2));
}

TEST(InEveryModeLimits, SeveralProcessesShareTheLimits) {
    ProbeRunner bench;
    const auto run = [&](const std::string& command, Seconds cpu_time = Seconds(30)) {
        sandbox::RunRequest request = ProbeRunner::request_for(command);
        request.limits.processes = 4;
        request.limits.memory = mebibytes(32);
        request.limits.cpu_time = cpu_time;
        return bench.pool.run(request, {});
    };
    EXPECT_TRUE(run("limits processes 4").succeeded());
    EXPECT_EQ(run("limits processes 5").exceeded, Limit::processes);
    EXPECT_EQ(run("limits processes-memory 12").exceeded, Limit::memory);
    EXPECT_EQ(run("limits processes-spin 80", Seconds(0.2)).exceeded, Limit::cpu_time);
    EXPECT_TRUE(run("limits orphan").succeeded());
    EXPECT_THAT(processes_named("probe", ::getpid()), testing::IsEmpty());
}

TEST(WallLimit, DoesNotStopAProgramThatIsReadyToRun) {
    ProbeRunner bench;
    sandbox::RunRequest request = ProbeRunner::request_for("limits spin 500");
    request.limits.wall_time = Seconds(0.4);
    const sandbox::RunResult result = bench.pool.run(request, {});
    EXPECT_TRUE(result.succeeded());
    EXPECT_GT(result.wall_time, request.limits.wall_time);
}

}  // namespace
}  // namespace judge::test
