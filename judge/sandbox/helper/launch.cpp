#include "judge/sandbox/helper/launch.hpp"

#include <linux/sched.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <ctime>
#include <new>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/helper/confinement/identity.hpp"
#include "judge/sandbox/helper/confinement/landlock.hpp"

namespace judge::sandbox {
namespace {

struct StartFailure {
    const char* action = nullptr;
    int number = 0;
};

// Seen by both sides whether or not the child shares the rest of our memory. It lasts as long as the process.
StartFailure& start_failure() {
    static void* const page =
        ::mmap(nullptr, sizeof(StartFailure), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) {
        throw std::bad_alloc();
    }
    return *static_cast<StartFailure*>(page);
}

// Everything that the child needs, prepared beforehand: it may share our memory, so it must not allocate.
struct Child {
    const RunRequest& request;
    const Confinement& confinement;
    std::array<int, 3> streams;
    std::vector<const char*> arguments;
    std::vector<const char*> environment;
    StartFailure& failure;

    void must(long result, const char* action) const {
        if (result < 0) {
            failure = {.action = action, .number = errno};
            ::_exit(127);
        }
    }

    void limit(__rlimit_resource resource, rlim_t value, bool may_be_raised = false) const {
        rlimit current{};
        must(::getrlimit(resource, &current), "read a resource limit");
        current.rlim_cur = std::min(value, current.rlim_max);
        current.rlim_max = may_be_raised ? current.rlim_max : current.rlim_cur;
        must(::setrlimit(resource, &current), "set a resource limit");
    }

    void limit_resources() const {
        const RunLimits& limits = request.limits;
        limit(RLIMIT_CORE, 1);  // the kernel's sign not to pipe a dump to a crash reporter either
        limit(RLIMIT_CPU, static_cast<rlim_t>(std::ceil(limits.cpu_time.count())) + 1);
        limit(RLIMIT_STACK, stack_size(limits).count, true);  // contestants often ask for more, and check
        limit(RLIMIT_FSIZE, limits.output.count + 1);
        limit(RLIMIT_NOFILE, 256);
        limit(RLIMIT_SIGPENDING, 1024);
        if (confinement.user_is_private) {
            // Under root, all slots count toward the same user.
            limit(RLIMIT_NPROC, task_backstop(limits) * (confinement.switch_user ? 64 : 1));
        }
    }

    [[noreturn]] void confine_and_execute() const {
        if (confinement.cgroup != nullptr && confinement.cgroup->version() == CgroupVersion::v1) {
            must(::write(confinement.cgroup->entrance(), "0", 1), "enter the cgroup");
        }
        must(::setpgid(0, 0), "make a process group");
        for (int fd = 0; fd < 3; ++fd) {
            must(::dup2(streams[static_cast<std::size_t>(fd)], fd), "connect the standard streams");
        }
        must(::fchdir(confinement.directory), "enter the directory");
        if (confinement.root != nullptr) {
            must(::chroot(confinement.root), "change the root");
        }
        if (!request.start_in.empty()) {
            must(::chdir(request.start_in.c_str()), "enter the starting folder");
        }
        if (request.interactive_core) {
            // Only a matter of speed, so a core that has gone meanwhile is no failure.
            cpu_set_t one{};
            CPU_SET(*request.interactive_core, &one);
            ::sched_setaffinity(0, sizeof one, &one);
        }
        if (request.runtime.own_memory_map && confinement.landlock_ruleset >= 0) {
            must(allow_own_memory_map(confinement.landlock_ruleset), "show the program its memory map");
        }
        limit_resources();
        if (confinement.switch_user) {
            must(switch_user(), "switch to an unprivileged user");
        }
        must(drop_capabilities(), "drop capabilities");
        must(::prctl(PR_SET_PDEATHSIG, SIGKILL), "tie the program to the helper");
        must(::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up new privileges");
        if (confinement.landlock_ruleset >= 0) {
            must(::syscall(SYS_landlock_restrict_self, confinement.landlock_ruleset, 0), "enforce Landlock");
        }
        sigset_t none;
        sigemptyset(&none);
        must(-::pthread_sigmask(SIG_SETMASK, &none, nullptr), "unblock signals");
        must(confinement.filter->install(static_cast<pid_t>(::syscall(SYS_getpid))),
             "install the seccomp filter");
        execute();
    }

    [[noreturn]] void execute() const {
        // A judge that forks a helper while another thread writes this program holds it open for a moment.
        for (int tries = 0; tries < 200; ++tries) {
            ::execve(arguments[0], const_cast<char* const*>(arguments.data()),
                     const_cast<char* const*>(environment.data()));
            if (errno != ETXTBSY) {
                break;
            }
            const timespec pause{.tv_sec = 0, .tv_nsec = 5'000'000};
            ::nanosleep(&pause, nullptr);
        }
        must(-1, errno == EACCES ? "execute the program (is the cache on a noexec mount?)"
                                 : "execute the program");
        ::_exit(127);
    }
};

// Returns when the child has executed its program or given up.
pid_t start(Child& child, int& exit_notice) {
    const RunCgroup* cgroup = child.confinement.cgroup;
    if (cgroup != nullptr && cgroup->version() == CgroupVersion::v2) {
        // Moving into a cgroup later would wait for the whole kernel to pass a grace period.
        clone_args arguments{};
        arguments.flags = CLONE_VFORK | CLONE_PIDFD | CLONE_INTO_CGROUP;
        arguments.pidfd = reinterpret_cast<std::uintptr_t>(&exit_notice);
        arguments.exit_signal = SIGCHLD;
        arguments.cgroup = static_cast<std::uint64_t>(cgroup->entrance());
        const long id = ::syscall(SYS_clone3, &arguments, sizeof arguments);
        if (id == 0) {
            child.confine_and_execute();
        }
        return static_cast<pid_t>(id);
    }
    alignas(16) static std::array<char, 32768> stack;
    const auto entry = [](void* argument) -> int { static_cast<Child*>(argument)->confine_and_execute(); };
    return ::clone(entry, stack.data() + stack.size(), CLONE_VM | CLONE_VFORK | CLONE_PIDFD | SIGCHLD, &child,
                   &exit_notice);
}

Seconds to_seconds(timeval time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

}  // namespace

std::size_t task_backstop(const RunLimits& limits) {
    return 2 * (limits.threads + limits.processes);
}

Bytes stack_size(const RunLimits& limits) {
    // Each thread reserves as much, and the kernel refuses to reserve more than the machine has.
    const Bytes roomy{std::min(32 * limits.memory.count, machine_memory().count / 4 * 3)};
    return std::max(roomy, limits.memory + mebibytes(8));
}

RunningProgram::RunningProgram(const RunRequest& request, const Confinement& confinement,
                               std::array<int, 3> streams) {
    static const std::string path = std::string("PATH=") + search_path;
    Child child{.request = request,
                .confinement = confinement,
                .streams = streams,
                .arguments = {},
                .environment = {},
                .failure = start_failure()};
    for (const std::string& word : request.command) {
        child.arguments.push_back(word.c_str());
    }
    child.arguments.push_back(nullptr);
    for (const std::string& variable : request.runtime.environment) {
        child.environment.push_back(variable.c_str());
    }
    child.environment.insert(child.environment.end(), {path.c_str(), "LANG=C.UTF-8", "TMPDIR=.", nullptr});
    child.failure = {};

    int exit_notice = -1;
    id_ = checked(start(child, exit_notice), "start a process");
    exit_notice_ = Descriptor(exit_notice);
    if (child.failure.action != nullptr) {
        finish();
        errno = child.failure.number;
        throw_errno(child.failure.action);
    }
}

Outcome RunningProgram::finish() noexcept {
    Outcome outcome;
    if (id_ == 0) {
        return outcome;
    }
    // The first process is not reaped yet, so the group's id is still ours.
    ::kill(-id_, SIGKILL);
    int status = 0;
    rusage usage{};
    for (pid_t ended = 0; (ended = ::wait4(-1, &status, __WALL, &usage)) > 0;) {
        outcome.cpu_time += to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime);
        outcome.peak_memory =
            std::max(outcome.peak_memory, kibibytes(static_cast<std::uint64_t>(usage.ru_maxrss)));
        if (ended == id_ && WIFEXITED(status)) {
            outcome.exit_code = WEXITSTATUS(status);
        } else if (ended == id_) {
            outcome.signal = WTERMSIG(status);
        }
    }
    id_ = 0;
    return outcome;
}

}  // namespace judge::sandbox
