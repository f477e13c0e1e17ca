#pragma once

#include <linux/filter.h>
#include <sys/types.h>

#include <cstddef>
#include <vector>

#include "judge/sandbox/run.hpp"

namespace judge::sandbox {

// RAM and swap: the kernel refuses any one allocation that is larger.
Bytes machine_memory();

// A seccomp allow-list. A call that is not on it fails with ENOSYS, so a harmless attempt such as
// system("pause") costs no verdict. One thing kills, with SIGSYS: a lone process asking for more than
// machine_memory(), which would otherwise fail and look like a crash.
class SyscallFilter {
public:
    // All that a filter depends on.
    struct Needs {
        explicit Needs(const RunRequest& request);
        auto operator<=>(const Needs&) const = default;

        bool forking;
        bool writing;
        bool socket_pairs;
        bool shell_tools;
        bool event_loop;
        bool thread_priorities;
    };

    explicit SyscallFilter(Needs needs);

    // For the calling process, which has the id `self`. Safe between clone and exec; -1 on failure.
    long install(pid_t self);

private:
    std::vector<sock_filter> instructions_;
    std::vector<std::size_t> own_id_places_;
};

}  // namespace judge::sandbox
