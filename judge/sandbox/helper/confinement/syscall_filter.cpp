#include "judge/sandbox/helper/confinement/syscall_filter.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#include <cstring>
#include <ctime>
#include <initializer_list>
#include <memory>
#include <utility>

#include "judge/base/files/descriptor.hpp"
#include "judge/base/files/system_call.hpp"

namespace judge::sandbox {
namespace {

// Stands for the program's own id until that is known. No id, flag or page-aligned size equals it.
constexpr std::uint32_t own_id = 0x7FFF'FFF1;

constexpr scmp_arg_cmp equal(unsigned argument, scmp_datum_t value) {
    return {.arg = argument, .op = SCMP_CMP_EQ, .datum_a = value, .datum_b = 0};
}

constexpr scmp_arg_cmp masked(unsigned argument, scmp_datum_t mask, scmp_datum_t value) {
    return {.arg = argument, .op = SCMP_CMP_MASKED_EQ, .datum_a = mask, .datum_b = value};
}

class Rules {
public:
    Rules() : context_(seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), seccomp_release) {
        require(context_ ? 0 : -ENOMEM);
        require(seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)));
        require(seccomp_attr_set(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, 2));  // a binary search
    }

    void allow(std::initializer_list<int> calls) {
        for (const int call : calls) {
            allow_if(call, {});
        }
    }

    void allow_if(int call, std::initializer_list<scmp_arg_cmp> conditions) {
        // A negative number is a call that this architecture lacks.
        if (call >= 0) {
            require(seccomp_rule_add_array(context_.get(), SCMP_ACT_ALLOW, call,
                                           static_cast<unsigned>(conditions.size()), conditions.begin()));
        }
    }

    void pretend(std::initializer_list<int> calls) {
        for (const int call : calls) {
            answer(call, 0);
        }
    }

    void answer(int call, std::uint32_t error) {
        if (call >= 0) {
            require(seccomp_rule_add_array(context_.get(), SCMP_ACT_ERRNO(error), call, 0, nullptr));
        }
    }

    void allow_values(int call, unsigned argument, std::initializer_list<scmp_datum_t> values) {
        for (const scmp_datum_t value : values) {
            allow_if(call, {equal(argument, value)});
        }
    }

    std::vector<sock_filter> compile() const {
        const Descriptor file = memory_file();
        require(seccomp_export_bpf(context_.get(), file.get()));
        const std::string bytes = read_range(file.get(), {}, size_of(file.get()));
        std::vector<sock_filter> instructions(bytes.size() / sizeof(sock_filter));
        std::memcpy(instructions.data(), bytes.data(), bytes.size());
        return instructions;
    }

private:
    static void require(int result) {
        if (result < 0) {
            throw std::system_error(-result, std::generic_category(), "cannot build the seccomp filter");
        }
    }

    std::unique_ptr<void, void (*)(scmp_filter_ctx)> context_;
};

void allow_computing(Rules& rules) {
    rules.allow({SCMP_SYS(execve), SCMP_SYS(exit), SCMP_SYS(exit_group), SCMP_SYS(arch_prctl),
                 SCMP_SYS(set_tid_address), SCMP_SYS(set_robust_list), SCMP_SYS(rseq), SCMP_SYS(futex),
                 SCMP_SYS(sched_yield), SCMP_SYS(getrandom), SCMP_SYS(restart_syscall), SCMP_SYS(membarrier),
                 SCMP_SYS(brk), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(mprotect), SCMP_SYS(msync)});
    rules.allow({SCMP_SYS(getpid), SCMP_SYS(gettid), SCMP_SYS(getppid), SCMP_SYS(getuid), SCMP_SYS(geteuid),
                 SCMP_SYS(getgid), SCMP_SYS(getegid), SCMP_SYS(uname), SCMP_SYS(sysinfo), SCMP_SYS(getcpu),
                 SCMP_SYS(getrlimit), SCMP_SYS(setrlimit), SCMP_SYS(getrusage), SCMP_SYS(times)});
    rules.allow({SCMP_SYS(clock_gettime), SCMP_SYS(clock_getres), SCMP_SYS(gettimeofday), SCMP_SYS(time),
                 SCMP_SYS(nanosleep), SCMP_SYS(clock_nanosleep), SCMP_SYS(alarm), SCMP_SYS(getitimer),
                 SCMP_SYS(setitimer), SCMP_SYS(timer_create), SCMP_SYS(timer_settime),
                 SCMP_SYS(timer_gettime), SCMP_SYS(timer_delete)});
    rules.allow_values(SCMP_SYS(prlimit64), 0, {0});
    rules.allow_values(SCMP_SYS(sched_getaffinity), 0, {0, own_id});
    rules.allow_values(SCMP_SYS(prctl), 0, {PR_SET_NAME, PR_GET_NAME});
    // Not MADV_PAGEOUT, which would hide memory in swap.
    rules.allow_values(SCMP_SYS(madvise), 2,
                       {MADV_NORMAL, MADV_RANDOM, MADV_SEQUENTIAL, MADV_WILLNEED, MADV_DONTNEED, MADV_FREE,
                        MADV_HUGEPAGE, MADV_NOHUGEPAGE});
    // Shared anonymous memory outlives its mapping, and so escapes the resident size.
    rules.allow_if(SCMP_SYS(mmap), {masked(3, MAP_SHARED, 0)});
    rules.allow_if(SCMP_SYS(mmap), {masked(3, MAP_ANONYMOUS, 0)});
}

void allow_own_signals(Rules& rules) {
    rules.allow({SCMP_SYS(rt_sigaction), SCMP_SYS(rt_sigprocmask), SCMP_SYS(rt_sigreturn),
                 SCMP_SYS(rt_sigpending), SCMP_SYS(rt_sigsuspend), SCMP_SYS(rt_sigtimedwait),
                 SCMP_SYS(sigaltstack), SCMP_SYS(pause)});
    rules.allow_values(SCMP_SYS(kill), 0, {0, own_id});  // 0 is the run's process group, which none can leave
    rules.allow_values(SCMP_SYS(tgkill), 0, {own_id});
}

// Which files can be opened is up to Landlock and the mounts. Before version 3, Landlock checks only the
// access mode, so O_TRUNC must come with a mode that writes. The fourth mode, O_ACCMODE, asks it for nothing
// at all. openat2 keeps its flags where a filter cannot see them.
void allow_opening(Rules& rules) {
    for (const auto& [call, flags] : {std::pair{SCMP_SYS(open), 1U}, {SCMP_SYS(openat), 2U}}) {
        rules.allow_if(call, {masked(flags, O_ACCMODE | O_TRUNC, O_RDONLY)});
        rules.allow_if(call, {masked(flags, O_ACCMODE, O_WRONLY)});
        rules.allow_if(call, {masked(flags, O_ACCMODE, O_RDWR)});
    }
}

void allow_streams(Rules& rules) {
    rules.allow({SCMP_SYS(read), SCMP_SYS(write), SCMP_SYS(readv), SCMP_SYS(writev), SCMP_SYS(pread64),
                 SCMP_SYS(pwrite64), SCMP_SYS(sendfile), SCMP_SYS(lseek), SCMP_SYS(close),
                 SCMP_SYS(close_range), SCMP_SYS(dup), SCMP_SYS(dup2), SCMP_SYS(dup3), SCMP_SYS(pipe),
                 SCMP_SYS(pipe2), SCMP_SYS(poll), SCMP_SYS(ppoll), SCMP_SYS(select), SCMP_SYS(pselect6)});
    rules.allow({SCMP_SYS(stat), SCMP_SYS(lstat), SCMP_SYS(fstat), SCMP_SYS(newfstatat), SCMP_SYS(statx),
                 SCMP_SYS(access), SCMP_SYS(faccessat), SCMP_SYS(faccessat2), SCMP_SYS(readlink),
                 SCMP_SYS(readlinkat), SCMP_SYS(getdents64), SCMP_SYS(getcwd), SCMP_SYS(chdir),
                 SCMP_SYS(umask)});
    // No locks or leases, which two runs could talk through, and no F_SETOWN, which signals.
    rules.allow_values(SCMP_SYS(fcntl), 1, {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL});
    rules.allow_values(SCMP_SYS(ioctl), 1, {TCGETS, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX});
}

// No chmod, chown, utime or truncate by name: not every Landlock confines them.
void allow_writing(Rules& rules, bool directories) {
    rules.allow({SCMP_SYS(creat), SCMP_SYS(ftruncate), SCMP_SYS(fsync), SCMP_SYS(fdatasync), SCMP_SYS(unlink),
                 SCMP_SYS(unlinkat), SCMP_SYS(rename), SCMP_SYS(renameat), SCMP_SYS(renameat2)});
    rules.pretend({SCMP_SYS(fchmod)});  // std::filesystem::copy_file insists on it
    if (directories) {
        rules.allow({SCMP_SYS(mkdir), SCMP_SYS(mkdirat), SCMP_SYS(rmdir)});
    }
}

// The JVM's file channels start with one. A stream pair cannot be aimed at anything else.
void allow_socket_pairs(Rules& rules) {
    constexpr scmp_datum_t type_without_flags = 0xF;
    rules.allow_if(SCMP_SYS(socketpair), {equal(0, AF_UNIX), masked(1, type_without_flags, SOCK_STREAM)});
}

// Modes, owners and times stay as they are, for the reason above, but a script under `set -e` must go on.
void allow_shell_tools(Rules& rules) {
    rules.allow({SCMP_SYS(getpgrp), SCMP_SYS(getgroups), SCMP_SYS(getresuid), SCMP_SYS(getresgid),
                 SCMP_SYS(fchdir), SCMP_SYS(fstatfs)});
    rules.pretend(
        {SCMP_SYS(chmod), SCMP_SYS(fchmodat), SCMP_SYS(fchown), SCMP_SYS(fchownat), SCMP_SYS(utimensat)});
    rules.pretend({SCMP_SYS(flock)});  // Go locks its build cache, which no other run shares
}

// These wait only for descriptors that the program already has, and name nothing outside it.
void allow_event_loop(Rules& rules) {
    rules.allow({SCMP_SYS(epoll_create), SCMP_SYS(epoll_create1), SCMP_SYS(epoll_ctl), SCMP_SYS(epoll_wait),
                 SCMP_SYS(epoll_pwait), SCMP_SYS(eventfd2), SCMP_SYS(timerfd_settime)});
    rules.allow_values(SCMP_SYS(timerfd_create), 0, {CLOCK_MONOTONIC});
}

// Mono aborts if it cannot set the priority of a new thread. The answer 0 describes the default policy.
void pretend_thread_priorities(Rules& rules) {
    rules.pretend({SCMP_SYS(sched_getparam), SCMP_SYS(sched_getscheduler), SCMP_SYS(sched_setscheduler),
                   SCMP_SYS(sched_get_priority_min), SCMP_SYS(sched_get_priority_max)});
}

// clone3 keeps its flags where a filter cannot see them; on ENOSYS the C library uses clone.
void allow_tasks(Rules& rules, bool may_fork) {
    constexpr scmp_datum_t escapes = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC |
                                     CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT;
    if (may_fork) {
        rules.allow_if(SCMP_SYS(clone), {masked(0, escapes, 0)});
        rules.allow({SCMP_SYS(fork), SCMP_SYS(vfork), SCMP_SYS(wait4), SCMP_SYS(waitid)});
    } else {
        // With CLONE_VFORK a thread could sleep and seem to be waiting for the disk.
        rules.allow_if(SCMP_SYS(clone), {masked(0, escapes | CLONE_VFORK | CLONE_THREAD, CLONE_THREAD)});
    }
}

constexpr sock_filter load(std::size_t offset) {
    return BPF_STMT(BPF_LD | BPF_W | BPF_ABS, static_cast<std::uint32_t>(offset));
}

constexpr std::size_t low_half(std::size_t argument) {
    static_assert(__BYTE_ORDER == __LITTLE_ENDIAN);
    return offsetof(seccomp_data, args) + argument * sizeof(std::uint64_t);
}

// Written out because libseccomp does not order two actions for one call. Falls through if it does not kill.
std::vector<sock_filter> kill_if_larger(Bytes size, bool is_remap) {
    const std::size_t length = low_half(is_remap ? 2 : 1);
    const auto high = static_cast<std::uint32_t>(size.count >> 32U);
    const auto low = static_cast<std::uint32_t>(size.count);
    std::vector<sock_filter> test{
        load(length + 4),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, high, 3, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, high, 0, 3),
        load(length),
        BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, low, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
    };
    const auto only_if = [&test](std::size_t offset, std::uint16_t comparison, std::uint32_t value,
                                 bool holds) {
        const auto rest = static_cast<std::uint8_t>(test.size());
        const sock_filter jump{.code = static_cast<std::uint16_t>(BPF_JMP | comparison | BPF_K),
                               .jt = holds ? std::uint8_t{0} : rest,
                               .jf = holds ? rest : std::uint8_t{0},
                               .k = value};
        test.insert(test.begin(), {load(offset), jump});
    };
    if (!is_remap) {
        // Merely reserving addresses is free.
        only_if(low_half(3), BPF_JSET, MAP_NORESERVE, false);
        only_if(low_half(2), BPF_JSET, PROT_WRITE, true);
    }
    only_if(offsetof(seccomp_data, nr), BPF_JEQ, is_remap ? SYS_mremap : SYS_mmap, true);
    return test;
}

}  // namespace

Bytes machine_memory() {
    struct sysinfo machine{};
    checked(::sysinfo(&machine), "measure the machine's memory");
    return {(std::uint64_t{machine.totalram} + machine.totalswap) * machine.mem_unit};
}

SyscallFilter::Needs::Needs(const RunRequest& request)
    : forking(request.limits.processes > 1),
      writing(request.writable),
      socket_pairs(request.runtime.socket_pairs),
      shell_tools(request.runtime.shell_tools),
      event_loop(request.runtime.event_loop),
      thread_priorities(request.runtime.thread_priorities) {}

SyscallFilter::SyscallFilter(Needs needs) {
    Rules rules;
    allow_computing(rules);
    allow_own_signals(rules);
    allow_opening(rules);
    allow_streams(rules);
    allow_tasks(rules, needs.forking);
    if (needs.writing) {
        allow_writing(rules, needs.forking);
    }
    if (needs.socket_pairs) {
        allow_socket_pairs(rules);
    }
    if (needs.shell_tools) {
        allow_shell_tools(rules);
    }
    // Tools in Haskell, such as pandoc 3, cannot close a file without their event loop.
    if (needs.event_loop || needs.shell_tools) {
        allow_event_loop(rules);
    }
    // Go's linker does without it only after this answer. GCC's would write to every block instead.
    if (needs.event_loop && needs.shell_tools) {
        rules.answer(SCMP_SYS(fallocate), EOPNOTSUPP);
    }
    if (needs.thread_priorities) {
        pretend_thread_priorities(rules);
    }

    // On installing a filter the kernel tries it on every call number, to cache the answers, and gives up
    // at the first look at an argument. Looking at once saves most of the cost of starting a run.
    instructions_.push_back(load(low_half(0)));
    const auto append = [this](const std::vector<sock_filter>& more) {
        instructions_.insert(instructions_.end(), more.begin(), more.end());
    };
    if (!needs.forking) {
        append(kill_if_larger(machine_memory(), false));
        append(kill_if_larger(machine_memory(), true));
    }
    append(rules.compile());
    for (std::size_t place = 0; place < instructions_.size(); ++place) {
        if (instructions_[place].k == own_id) {
            own_id_places_.push_back(place);
        }
    }
}

long SyscallFilter::install(pid_t self) {
    for (const std::size_t place : own_id_places_) {
        instructions_[place].k = static_cast<std::uint32_t>(self);
    }
    const sock_fprog program{.len = static_cast<unsigned short>(instructions_.size()),
                             .filter = instructions_.data()};
    // Kernels before 5.16 would otherwise slow the program down with a speculation barrier.
    return ::syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
}

}  // namespace judge::sandbox
