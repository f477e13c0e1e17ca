#include "judge/sandbox/helper/confinement/landlock.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/helper/confinement/devices.hpp"

namespace judge::sandbox {
namespace {

// From landlock(7), for the versions that are newer than the oldest headers that we build with.
constexpr std::uint64_t access_refer = 1U << 13U;         // version 2
constexpr std::uint64_t access_truncate = 1U << 14U;      // version 3
constexpr std::uint64_t access_device_ioctl = 1U << 15U;  // version 5
constexpr std::uint64_t all_tcp = 3;                      // version 4
constexpr std::uint64_t sockets_and_signals = 3;          // version 6

struct RulesetAttributes {
    std::uint64_t handled_files;
    std::uint64_t handled_network;
    std::uint64_t scoped;
};

constexpr std::uint64_t reading =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr std::uint64_t writing = LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
                                  LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
                                  LANDLOCK_ACCESS_FS_REMOVE_DIR | access_refer | access_truncate;

RulesetAttributes everything_known_to(int abi) {
    const auto since = [abi](int version, std::uint64_t rights) { return abi >= version ? rights : 0; };
    return {.handled_files = (access_refer - 1) | since(2, access_refer) | since(3, access_truncate) |
                             since(5, access_device_ioctl),
            .handled_network = since(4, all_tcp),
            .scoped = since(6, sockets_and_signals)};
}

void allow_beneath(const Descriptor& ruleset, int place, std::uint64_t rights) {
    struct stat status{};
    checked(::fstat(place, &status), "inspect a path for Landlock");
    if (!S_ISDIR(status.st_mode)) {
        rights &= ~std::uint64_t{LANDLOCK_ACCESS_FS_READ_DIR};
    }
    const landlock_path_beneath_attr rule{.allowed_access = rights, .parent_fd = place};
    checked(::syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0),
            "add a Landlock rule");
}

}  // namespace

int landlock_abi() {
    return static_cast<int>(checked(
        ::syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION), "use Landlock"));
}

Descriptor landlock_ruleset(int abi, int directory, const RunRequest& request) {
    const RulesetAttributes attributes = everything_known_to(abi);
    Descriptor ruleset(
        static_cast<int>(checked(::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0),
                                 "make a Landlock ruleset")));
    const auto allow_if_present = [&](const std::string& path, std::uint64_t rights) {
        if (const Descriptor place = try_open_at(AT_FDCWD, path, O_PATH)) {
            allow_beneath(ruleset, place.get(), rights);
        }
    };
    for (const std::string& path : system_paths()) {
        allow_if_present(path, reading);
    }
    for (const std::string& path : request.runtime.readable_paths) {
        allow_if_present(path, reading);
    }
    allow_if_present(null_device, LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE);
    for (const char* device : random_devices) {
        allow_if_present(device, LANDLOCK_ACCESS_FS_READ_FILE);
    }
    allow_beneath(ruleset, directory,
                  (reading | (request.writable ? writing : 0)) & attributes.handled_files);
    return ruleset;
}

long allow_own_memory_map(int ruleset) {
    // It stays open in the program. Otherwise /proc may forget this inode, and make one without the rule.
    const int map = ::open("/proc/self/maps", O_PATH);
    const landlock_path_beneath_attr rule{.allowed_access = LANDLOCK_ACCESS_FS_READ_FILE, .parent_fd = map};
    return map < 0 ? -1 : ::syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
}

}  // namespace judge::sandbox
