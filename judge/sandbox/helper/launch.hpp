#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <array>

#include "judge/sandbox/helper/confinement/run_cgroup.hpp"
#include "judge/sandbox/helper/confinement/syscall_filter.hpp"
#include "judge/sandbox/run.hpp"

namespace judge::sandbox {

struct Confinement {
    int directory = -1;
    const char* root = nullptr;  // to chroot to
    int landlock_ruleset = -1;
    SyscallFilter* filter = nullptr;
    const RunCgroup* cgroup = nullptr;
    bool switch_user = false;
    bool user_is_private = false;  // so RLIMIT_NPROC counts nobody else's processes
};

// A run's process group, killed and reaped at the latest on destruction.
class RunningProgram {
public:
    // Returns once the program has been executed; throws if it could not be.
    RunningProgram(const RunRequest& request, const Confinement& confinement, std::array<int, 3> streams);
    RunningProgram(const RunningProgram&) = delete;
    RunningProgram& operator=(const RunningProgram&) = delete;
    ~RunningProgram() { finish(); }

    pid_t id() const { return id_; }
    // Readable once the first process has ended.
    int exit_notice() const { return exit_notice_.get(); }
    // Kills what is left. The outcome lacks `exceeded` and `wall_time`.
    Outcome finish() noexcept;

private:
    pid_t id_ = 0;
    Descriptor exit_notice_;
};

// What the kernel may allow beyond the limits, which the server enforces more precisely.
std::size_t task_backstop(const RunLimits& limits);
// Well above the memory limit, so that a program crosses that first even if it leaves most of its frames
// untouched.
Bytes stack_size(const RunLimits& limits);

}  // namespace judge::sandbox
