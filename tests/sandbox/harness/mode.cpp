#include "tests/sandbox/harness/mode.hpp"

#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <stdexcept>

#include "judge/base/environment.hpp"
#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/host/own_cgroup.hpp"
#include "tests/support/command.hpp"

namespace judge::test {
namespace {

constexpr uid_t ordinary_user = 65532;
const Mode* current_mode = nullptr;

struct Recipe {
    std::string_view name;
    std::vector<void (*)()> steps{};
    std::vector<std::string> required{};
    std::vector<std::string> impossible{};
    int slowness = 1;
};

void add_filter(const std::function<int(scmp_filter_ctx)>& add_rules) {
    const std::unique_ptr<void, void (*)(scmp_filter_ctx)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                  seccomp_release);
    if (add_rules(filter.get()) != 0 || seccomp_load(filter.get()) != 0) {
        throw std::logic_error("cannot load a seccomp filter");
    }
}

void need_root() {
    if (::geteuid() != 0) {
        throw std::runtime_error("this mode needs root");
    }
}

void need_landlock() {
    checked(::syscall(SYS_landlock_create_ruleset, nullptr, 0, 1), "use Landlock");
}

void need_namespaces() {
    if (Command({"unshare", "--map-root-user", "--pid", "--fork", "--mount-proc", "true"}).wait().exit_code !=
        0) {
        throw std::runtime_error("this mode needs user namespaces");
    }
}

// In a mount namespace of our own, as in a container.
void make_cgroups_read_only() {
    const sandbox::CgroupPlace place =
        sandbox::locate_cgroup(read_file("/proc/self/cgroup"), read_file("/proc/self/mountinfo"));
    const char* own = place.directory.c_str();
    if (::access(own, W_OK) == 0) {
        checked(::unshare(CLONE_NEWNS), "make a mount namespace");
        checked(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), "make the mounts private");
        checked(::mount(own, own, nullptr, MS_BIND, nullptr), "bind the cgroup");
        checked(::mount(nullptr, own, nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY, nullptr),
                "protect the cgroup");
    }
}

void drop_all_capabilities() {
    checked(::prctl(PR_SET_SECUREBITS, SECBIT_NOROOT), "keep root from regaining capabilities");
    __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3, .pid = 0};
    std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> none{};
    checked(::syscall(SYS_capset, &header, none.data()), "drop capabilities");
}

void become_ordinary() {
    if (::geteuid() == 0) {
        checked(::chown(Mode::current().helper().parent_path().c_str(), ordinary_user, ordinary_user),
                "hand over");
        checked(::chown(Mode::current().probes().c_str(), ordinary_user, ordinary_user), "hand over");
        checked(::setgroups(0, nullptr), "drop groups");
        checked(::setgid(ordinary_user), "change group");
        checked(::setuid(ordinary_user), "change user");
        checked(::prctl(PR_SET_DUMPABLE, 1), "get /proc/self back");
        checked(::chdir("/"), "leave root's directory");
    }
}

const std::vector<Recipe>& recipes() {
    static const std::vector<Recipe> table{
        {.name = "native"},
        {.name = "no-landlock",
         .steps = {need_namespaces, take_away_landlock},
         .required = {"namespaces"},
         .impossible = {"landlock"}},
        {.name = "root-container",
         .steps = {need_root, need_landlock, make_cgroups_read_only, take_away_namespaces},
         .required = {"landlock"},
         .impossible = {"namespaces", "cgroup-v1", "cgroup-v2"}},
        {.name = "capless-root",
         .steps = {need_root, need_landlock, drop_all_capabilities, take_away_namespaces},
         .required = {"landlock"},
         .impossible = {"namespaces"}},
        {.name = "user",
         .steps = {become_ordinary, need_landlock, need_namespaces},
         .required = {"landlock", "namespaces"}},
        {.name = "user-no-landlock",
         .steps = {become_ordinary, need_namespaces, take_away_landlock},
         .required = {"namespaces"},
         .impossible = {"landlock"}},
        {.name = "user-container",
         .steps = {become_ordinary, need_landlock, take_away_namespaces},
         .required = {"landlock"},
         .impossible = {"namespaces"}},
        // For scripts/test-cgroup-v2, under emulation.
        {.name = "guest-root", .required = {"landlock", "namespaces", "cgroup-v2"}, .slowness = 5},
        {.name = "guest-user",
         .steps = {become_ordinary},
         .required = {"landlock", "namespaces", "cgroup-v2"},
         .slowness = 5},
        {.name = "guest-shared",
         .required = {"landlock", "namespaces"},
         .impossible = {"cgroup-v2"},
         .slowness = 5},
    };
    return table;
}

}  // namespace

void take_away_namespaces() {
    add_filter([](scmp_filter_ctx filter) {
        const scmp_arg_cmp new_mounts{
            .arg = 0, .op = SCMP_CMP_MASKED_EQ, .datum_a = CLONE_NEWNS, .datum_b = CLONE_NEWNS};
        return seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, &new_mounts) +
               seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(unshare), 0) +
               seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    });
}

void take_away_landlock() {
    add_filter([](scmp_filter_ctx filter) {
        return seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(landlock_create_ruleset), 0);
    });
}

Mode::Mode(std::string_view name) {
    const auto recipe = std::ranges::find(recipes(), name, &Recipe::name);
    if (recipe == recipes().end()) {
        std::string known;
        for (const Recipe& other : recipes()) {
            known.append(" ").append(other.name);
        }
        throw std::invalid_argument("the modes are:" + known);
    }
    current_mode = this;
    required_ = recipe->required;
    impossible_ = recipe->impossible;
    slowness_ = recipe->slowness;
    write_file(helper(), read_file(sandbox_helper_path()), executable_mode);
    for (const char* probe : {"probe-limits", "probe-escapes", "probe-huge-global"}) {
        write_file(probes() / probe, read_file(fs::read_symlink("/proc/self/exe").parent_path() / probe),
                   executable_mode);
    }
    // So that whatever the sandbox leaves running stays among our descendants, where tests look.
    checked(::prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
    try {
        for (const auto step : recipe->steps) {
            step();
        }
    } catch (const std::runtime_error& error) {
        obstacle_ = error.what();
    }
}

const Mode& Mode::current() {
    return *current_mode;
}

}  // namespace judge::test
