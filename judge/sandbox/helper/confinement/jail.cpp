#include "judge/sandbox/helper/confinement/jail.hpp"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/helper/confinement/devices.hpp"

namespace judge::sandbox {
namespace {

// From mount_setattr(2); <linux/mount.h> clashes with <sys/mount.h> in some versions of glibc.
constexpr std::uint64_t attribute_read_only = 1;
constexpr std::uint64_t attribute_no_setuid = 2;
constexpr std::uint64_t attribute_no_devices = 4;
constexpr unsigned whole_tree = 0x8000;

void restrict_mount(const std::string& path, std::uint64_t attributes) {
    const std::array<std::uint64_t, 4> change{attributes | attribute_no_setuid, 0, 0, 0};
    checked(::syscall(SYS_mount_setattr, AT_FDCWD, path.c_str(), whole_tree, change.data(), sizeof change),
            "restrict a mount");
}

// Only this mount, and none beneath it.
void set_read_only(const std::string& path, bool read_only) {
    const std::array<std::uint64_t, 4> change{read_only ? attribute_read_only : 0,
                                              read_only ? 0 : attribute_read_only, 0, 0};
    checked(::syscall(SYS_mount_setattr, AT_FDCWD, path.c_str(), 0, change.data(), sizeof change),
            "change a mount");
}

void bind_mount(const std::string& from, const std::string& to) {
    checked(::mount(from.c_str(), to.c_str(), nullptr, MS_BIND | MS_REC, nullptr), "mount " + from);
}

void make_folder(const std::string& path) {
    if (::mkdir(path.c_str(), 0755) != 0 && errno != EEXIST) {
        throw_errno("make " + path);
    }
}

}  // namespace

Jail::Jail(std::string mount_point) : root_(std::move(mount_point)) {
    constexpr unsigned long inert = MS_NOSUID | MS_NODEV | MS_NOEXEC;
    checked(::mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr), "detach from the machine's mounts");
    // The server watches programs by the ids that they have in its own pid namespace.
    checked(::mount("proc", "/proc", "proc", inert, nullptr), "mount /proc");
    checked(::sethostname("judge", 5), "set the host name");

    checked(::mount("judge", root_.c_str(), "tmpfs", inert, "size=1m,mode=755"), "mount a tmpfs");
    make_folder(box());
    for (const std::string& path : system_paths()) {
        add(path, false);
    }
    add(null_device, true);
    for (const char* device : random_devices) {
        add(device, true);
    }
    // Programs open /dev/stdin, which leads through /proc. This one shows a program only itself.
    make_folder(root_ + "/proc");
    checked(::mount("proc", (root_ + "/proc").c_str(), "proc", inert, "hidepid=ptraceable,subset=pid"),
            "mount /proc");
    for (const auto& [name, target] : {std::pair{"/dev/fd", "/proc/self/fd"},
                                       {"/dev/stdin", "fd/0"},
                                       {"/dev/stdout", "fd/1"},
                                       {"/dev/stderr", "fd/2"}}) {
        checked(::symlink(target, (root_ + name).c_str()), "make a link");
    }
    restrict_mount(root_, attribute_read_only);
}

bool Jail::add(const std::string& path, bool is_device) const {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) {
        return false;
    }
    for (std::size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;) {
        make_folder(root_ + path.substr(0, slash));
    }
    const std::string inside = root_ + path;
    if (S_ISDIR(status.st_mode)) {
        make_folder(inside);
    } else if (::access(inside.c_str(), F_OK) != 0) {
        open_file(inside, O_WRONLY | O_CREAT, 0444);
    }
    bind_mount(path, inside);
    if (!is_device) {
        restrict_mount(inside, attribute_no_devices | attribute_read_only);
    }
    return true;
}

void Jail::show_runtime(const std::vector<std::string>& paths) {
    for (; !runtime_mounts_.empty(); runtime_mounts_.pop_back()) {
        checked(::umount2(runtime_mounts_.back().c_str(), MNT_DETACH), "unmount the last run's runtime");
    }
    runtime_paths_.clear();
    set_read_only(root_, false);
    try {
        for (const std::string& path : paths) {
            if (add(path, false)) {
                runtime_mounts_.push_back(root_ + path);
            }
        }
    } catch (...) {
        set_read_only(root_, true);
        throw;
    }
    set_read_only(root_, true);
    runtime_paths_ = paths;
}

void Jail::show(const RunRequest& request) {
    if (request.runtime.readable_paths != runtime_paths_ || runtime_mounts_.size() > runtime_paths_.size()) {
        show_runtime(request.runtime.readable_paths);
    }
    if (box_mounted_) {
        checked(::umount2(box().c_str(), MNT_DETACH), "unmount the last run's directory");
        box_mounted_ = false;
    }
    bind_mount(request.directory, box());
    box_mounted_ = true;
    restrict_mount(box(), attribute_no_devices | (request.writable ? 0 : attribute_read_only));
}

}  // namespace judge::sandbox
