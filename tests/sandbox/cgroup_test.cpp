#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <future>

#include "judge/base/text/text.hpp"
#include "judge/sandbox/host/own_cgroup.hpp"
#include "tests/sandbox/harness/probe_runner.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

using sandbox::CgroupVersion;
using sandbox::locate_cgroup;

TEST(OwnCgroup, IsFoundInEachLayout) {
    const std::string unified = "30 23 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";
    EXPECT_EQ(locate_cgroup("0::/user.slice/a.scope\n", unified).directory,
              "/sys/fs/cgroup/user.slice/a.scope");
    EXPECT_EQ(locate_cgroup("0::/\n", unified).directory, "/sys/fs/cgroup");
    EXPECT_EQ(locate_cgroup("0::/\n", unified).version, CgroupVersion::v2);

    const std::string container =
        "31 23 0:27 /docker/c1 /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n";
    const sandbox::CgroupPlace hybrid = locate_cgroup("4:memory:/docker/c1/job\n0::/\n", unified + container);
    EXPECT_EQ(hybrid.version, CgroupVersion::v1);
    EXPECT_EQ(hybrid.directory, "/sys/fs/cgroup/memory/job");

    EXPECT_EQ(locate_cgroup("4:memory:/docker/c12\n", container).version, CgroupVersion::none);
    EXPECT_EQ(locate_cgroup("0::/../outside\n", unified).version, CgroupVersion::none);
    EXPECT_EQ(locate_cgroup("0::/\n", "").version, CgroupVersion::none);
}

TEST(InEveryModeCgroup, ARunHasOneBeneathOursExactlyWhenTheReportSaysSo) {
    const std::string membership = read_file("/proc/self/cgroup");
    {
        ProbeRunner bench;
        const bool reported = bench.pool.layers().cgroup != CgroupVersion::none;
        auto run =
            std::async(std::launch::async, [&] { return bench.grade({.command = "limits sleep 500"}); });
        std::vector<pid_t> probes;
        ASSERT_TRUE(eventually([&] { return !(probes = processes_named("probe", ::getpid())).empty(); }));
        const std::vector<fs::path> cgroups = run_cgroups_of(::getpid());
        ASSERT_EQ(cgroups.size(), reported ? 1 : 0);
        if (reported) {
            EXPECT_EQ(trimmed(read_file(cgroups[0] / "cgroup.procs")), std::to_string(probes[0]));
        }
        EXPECT_EQ(run.get().verdict, Verdict::accepted);
        EXPECT_TRUE(eventually([] { return run_cgroups_of(::getpid()).empty(); }));
        EXPECT_EQ(bench.grade({.command = "limits nothing"}).verdict, Verdict::accepted);
    }
    EXPECT_EQ(read_file("/proc/self/cgroup"), membership);
    EXPECT_THAT(run_cgroups_of(::getpid()), testing::IsEmpty());
}

TEST(InEveryModeCgroup, ARunIsNotHeldToTheLimitOfTheOneBefore) {
    ProbeRunner bench;
    EXPECT_EQ(bench.grade({.command = "limits nothing", .memory = mebibytes(8)}).verdict, Verdict::accepted);
    EXPECT_EQ(bench.grade({.command = "limits global 100", .memory = mebibytes(128)}).verdict,
              Verdict::accepted);
}

TEST(InEveryModeCgroup, ARunIsNotChargedForTheFileThatTheOneBeforeLeft) {
    ProbeRunner bench;
    const CgroupVersion version = bench.pool.layers().cgroup;
    if (version == CgroupVersion::none) {
        GTEST_SKIP() << "this mode has no cgroup";
    }
    const TemporaryDirectory directory(bench.cache.scratch(), "run-");
    fs::copy_file(Mode::current().probes() / "probe-limits", directory.path() / "probe-limits");
    fs::permissions(directory.path(), fs::perms::all);
    const auto run = [&](const std::string& command) {
        sandbox::RunRequest request = ProbeRunner::request_for(command);
        request.directory = directory.path();
        request.writable = true;
        request.limits.output = mebibytes(32);
        return bench.pool.run(request, {}).succeeded();
    };
    ASSERT_TRUE(run("limits file 25000000"));
    auto second = std::async(std::launch::async, run, "limits sleep 1000");
    ASSERT_TRUE(eventually([] { return !processes_named("probe", ::getpid()).empty(); }));
    const char* usage = version == CgroupVersion::v2 ? "memory.current" : "memory.usage_in_bytes";
    EXPECT_LT(Bytes{std::stoull(read_file(run_cgroups_of(::getpid()).at(0) / usage))}, mebibytes(12));
    EXPECT_TRUE(second.get());
}

// With the server stopped, only the kernel is left to enforce the limit.
TEST(InEveryModeCgroup, ItsKillIsAMemoryVerdictAndDoesNotCarryOver) {
    ProbeRunner bench;
    if (bench.pool.layers().cgroup == CgroupVersion::none) {
        GTEST_SKIP() << "this mode has no cgroup";
    }
    auto run =
        std::async(std::launch::async, [&] { return bench.grade({.command = "limits global-later 300"}); });
    ASSERT_TRUE(eventually([] { return !processes_named("probe", ::getpid()).empty(); }));
    const pid_t server = processes_named("judge-sandbox", ::getpid()).at(1);
    ::kill(server, SIGSTOP);
    EXPECT_TRUE(eventually([] { return processes_named("probe", ::getpid()).empty(); }));
    ::kill(server, SIGCONT);
    const TestResult result = run.get();
    EXPECT_EQ(result.verdict, Verdict::memory_limit_exceeded);
    EXPECT_EQ(result.signal, SIGKILL);
    EXPECT_LT(result.memory, mebibytes(140));
    EXPECT_EQ(bench.grade({.command = "limits abort"}).verdict, Verdict::run_time_error);
}

}  // namespace
}  // namespace judge::test
