// judge-sandbox: runs programs for one slot of a judge, which is on the socket at its standard input.
//
// Three processes cooperate:
//
//   the keeper    starts the server, in new namespaces if the kernel allows, and waits. Orphans fall to it,
//   so
//                 if the server is killed, it ends whatever was running.
//   the server    takes requests, starts each program, watches its limits and collects its output. It ends
//   the
//                 run and itself when the judge or the keeper goes. In a pid namespace it is pid 1, so that
//                 the program is not, and dies of signals as usual.
//   the program   confines itself between clone and exec (launch.cpp).
//
// The helper is static, small and single-threaded: a child's peak memory starts at that of its parent.

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <exception>

#include "judge/sandbox/channel.hpp"
#include "judge/sandbox/helper/keeper.hpp"

namespace {

// Nothing that the judge inherited from its own parent may reach a program.
void forget_inheritance() {
    ::syscall(SYS_close_range, STDERR_FILENO + 1, ~0U, 0);
    ::setsid();  // Ctrl-C is for the judge, which then cancels the runs
    ::umask(0);
    // Where huge pages are the default, touching one cell of a large table would cost 2 MiB.
    ::prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    for (int signal = 1; signal < NSIG; ++signal) {
        static_cast<void>(std::signal(signal, SIG_DFL));
    }
    // Blocked and not ignored, since a program would inherit that.
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGPIPE);
    sigaddset(&blocked, SIGXFSZ);
    ::pthread_sigmask(SIG_SETMASK, &blocked, nullptr);
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA, RLIMIT_CPU, RLIMIT_FSIZE, RLIMIT_NPROC}) {
        rlimit limit{};
        ::getrlimit(resource, &limit);
        limit.rlim_cur = limit.rlim_max;
        ::setrlimit(resource, &limit);
    }
}

}  // namespace

int main() {
    using namespace judge::sandbox;
    try {
        forget_inheritance();
        if (const std::optional<Packet> packet = receive_packet(STDIN_FILENO)) {
            keep_server(STDIN_FILENO, decode<Setup>(packet->bytes));
        }
        return 0;
    } catch (const std::exception& error) {
        static_cast<void>(std::fprintf(stderr, "judge-sandbox, a part of judge: %s\n", error.what()));
        return 1;
    }
}
