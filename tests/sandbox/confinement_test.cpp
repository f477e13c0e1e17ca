#include <arpa/inet.h>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "judge/base/diagnostic.hpp"
#include "judge/base/files/system_call.hpp"
#include "tests/sandbox/harness/probe_runner.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

class InEveryModeConfinement : public testing::Test {
protected:
    // Anyone may use these, so that only the sandbox stands in the way.
    void SetUp() override { fs::permissions(open_.path(), fs::perms::all); }

    std::string open_file_named(const std::string& name) const {
        write_file(open_ / name, "secret", 0666);
        return open_ / name;
    }

    std::string output_of(const sandbox::RunRequest& request) {
        return read_up_to(bench_.pool.run(request, {}).output.get(), kibibytes(1));
    }

    // Under a submission's rules and under the compiler's. Then unconfined, to show that the probe works.
    void expect_refused(const std::string& what, const std::string& target, bool works_unconfined = true) {
        const std::string program = Mode::current().probes() / "probe-escapes";
        sandbox::RunRequest request = ProbeRunner::request_for("escapes " + what + " " + target);
        EXPECT_EQ(output_of(request), "ok\n") << what;

        const Scratch writable;
        fs::permissions(writable.path(), fs::perms::all);
        write_file(writable / "probe-escapes", read_file(program), executable_mode);
        request.directory = writable.path();
        request.writable = true;
        request.limits.processes = 8;
        EXPECT_EQ(output_of(request), "ok\n") << what << ", as a compiler";
        if (works_unconfined) {
            EXPECT_EQ(Command({program, what, target}, {.directory = writable.path()}).wait().out,
                      "escaped\n")
                << what;
        }
    }

    Scratch open_;
    ProbeRunner bench_;
};

TEST_F(InEveryModeConfinement, OtherFilesCannotBeReadOrChanged) {
    for (const char* what : {"read", "read-from-above", "read-through-proc", "write", "create", "truncate",
                             "chmod", "touch", "link", "symlink", "rename", "unlink"}) {
        expect_refused(what, open_file_named(what));
    }
    expect_refused("list", open_.path());
    expect_refused("change-input", "-");
}

TEST_F(InEveryModeConfinement, AnEarlierRunsDirectoryIsGone) {
    write_file(open_ / "probe-escapes", read_file(Mode::current().probes() / "probe-escapes"),
               executable_mode);
    open_file_named("source");
    sandbox::RunRequest request = ProbeRunner::request_for("escapes read source");
    request.directory = open_.path();
    EXPECT_EQ(output_of(request), "escaped\n");
    for (const std::string& path : {std::string("source"), std::string("/box/source"), open_ / "source"}) {
        EXPECT_EQ(output_of(ProbeRunner::request_for("escapes read " + path)), "ok\n") << path;
    }
}

TEST_F(InEveryModeConfinement, ItsOwnDirectoryIsReadOnlyUnlessAllowed) {
    write_file(open_ / "probe-escapes", read_file(Mode::current().probes() / "probe-escapes"),
               executable_mode);
    sandbox::RunRequest request = ProbeRunner::request_for("escapes create file");
    request.directory = open_.path();
    for (const bool writable : {false, true, false}) {
        request.writable = writable;
        EXPECT_EQ(output_of(request), writable ? "escaped\n" : "ok\n");
    }
    // It is the cache's own file, linked in.
    request.writable = true;
    write_file(open_ / "shared", "kept");
    request.command = {"./probe-escapes", "write", "shared"};
    EXPECT_EQ(output_of(request), "ok\n");
}

TEST_F(InEveryModeConfinement, NoListenerCanBeReached) {
    for (const auto& [what, type] : {std::pair{"tcp", SOCK_STREAM}, {"udp", SOCK_DGRAM}}) {
        const Descriptor listener(checked(::socket(AF_INET, type | SOCK_CLOEXEC, 0), "make a socket"));
        sockaddr_in address{};
        address.sin_family = AF_INET;
        address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        socklen_t size = sizeof address;
        checked(::bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size), "bind");
        checked(::getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size), "name");
        ::listen(listener.get(), 8);
        expect_refused(what, std::to_string(ntohs(address.sin_port)));
    }
    const Descriptor listener(checked(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "make a socket"));
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    (open_ / "socket").copy(address.sun_path, sizeof address.sun_path - 1);
    checked(::bind(listener.get(), reinterpret_cast<sockaddr*>(&address), sizeof address), "bind");
    checked(::listen(listener.get(), 8), "listen");
    fs::permissions(open_ / "socket", fs::perms::all);
    expect_refused("unix", open_ / "socket");
}

TEST_F(InEveryModeConfinement, AnotherProcessCannotBeSignalledOrInspected) {
    const Command other({Mode::current().probes() / "probe-limits", "sleep", "120000"});
    for (const char* what : {"kill", "tgkill", "tkill", "sigqueue", "pidfd", "signal-by-file", "limits",
                             "priority", "command-line", "environment"}) {
        expect_refused(what, std::to_string(other.id()));
    }
    expect_refused("trace", std::to_string(other.id()), false);  // many kernels refuse it anyway
    expect_refused("leave-group", "-");
}

TEST_F(InEveryModeConfinement, MemoryCannotBeHeldOutOfSight) {
    expect_refused("memory-file", "-");
    expect_refused("shared-memory", "-");
}

TEST_F(InEveryModeConfinement, NothingIsInherited) {
    const Descriptor stray(::open(open_file_named("stray").c_str(), O_RDONLY));  // not closed on exec
    ProbeRunner later;
    EXPECT_EQ(later.grade({.command = "escapes descriptors -"}).verdict, Verdict::accepted);
    expect_refused("descriptors", "-");
    expect_refused("variable", "JUDGE_CACHE_DIR");
}

TEST(Minimum, WithoutLandlockOrNamespacesNothingRuns) {
    EXPECT_THAT([] { const ProbeRunner bench({.namespaces = false, .landlock = false}); },
                testing::ThrowsMessage<JudgeError>(testing::HasSubstr("neither Landlock")));
}

TEST(Minimum, AnswersMayNotLieWhereProgramsCanRead) {
    EXPECT_THROW(sandbox::require_hidden("/usr/lib/contest/problem"), InputError);
    EXPECT_NO_THROW(sandbox::require_hidden("/usr/share/judge/problems/kings"));
    EXPECT_NO_THROW(sandbox::require_hidden("/usr/library"));
}

}  // namespace
}  // namespace judge::test
