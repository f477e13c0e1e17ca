#include "judge/sandbox/helper/confinement/identity.hpp"

#include <linux/capability.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include "judge/base/files/system_call.hpp"

namespace judge::sandbox {
namespace {

struct Capabilities {
    __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3, .pid = 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> sets{};
};

}  // namespace

bool can_switch_user() {
    Capabilities own;
    if (::geteuid() != 0 || ::syscall(SYS_capget, &own.header, own.sets.data()) != 0 ||
        (own.sets[0].effective & CAP_TO_MASK(CAP_KILL)) == 0) {
        return false;
    }
    // Only trying tells: in a container the id may not be mapped.
    const pid_t trial = checked(::fork(), "start a process");
    if (trial == 0) {
        ::_exit(switch_user() == 0 ? 0 : 1);
    }
    int status = 0;
    return ::waitpid(trial, &status, 0) == trial && status == 0;
}

long switch_user() {
    if (::syscall(SYS_setgroups, 0, nullptr) != 0 ||
        ::syscall(SYS_setresgid, sandbox_id, sandbox_id, sandbox_id) != 0) {
        return -1;
    }
    return ::syscall(SYS_setresuid, sandbox_id, sandbox_id, sandbox_id);
}

long drop_capabilities() {
    Capabilities none;
    return ::syscall(SYS_capset, &none.header, none.sets.data());
}

}  // namespace judge::sandbox
