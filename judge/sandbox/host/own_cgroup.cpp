#include "judge/sandbox/host/own_cgroup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <spdlog/spdlog.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "judge/base/files/system_call.hpp"
#include "judge/base/text/text.hpp"

namespace judge::sandbox {
namespace {

bool lists(std::string_view list, std::string_view word) {
    const std::vector<std::string> words = split(list, ", \n");
    return std::ranges::find(words, word) != words.end();
}

void write_control(const fs::path& file, std::string_view value) {
    write_all(open_file(file, O_WRONLY).get(), value);
}

fs::path mounted_directory(CgroupVersion version, const fs::path& cgroup, std::string_view mounts) {
    for (const std::string_view line : lines_of(mounts)) {
        // id parent device root mount-point options [tags…] - type source super-options
        const std::vector<std::string> fields = split(line, " ");
        const auto dash = std::ranges::find(fields, "-");
        if (dash - fields.begin() < 6 || fields.end() - dash < 4) {
            continue;
        }
        const bool matches = version == CgroupVersion::v2 ? dash[1] == "cgroup2"
                                                          : dash[1] == "cgroup" && lists(dash[3], "memory");
        const fs::path root = replace_all(fields[3], "\\040", " ");
        if (matches && is_beneath(cgroup, root) && !contains(cgroup.native(), "/..")) {
            const fs::path mount_point = replace_all(fields[4], "\\040", " ");
            return cgroup == root ? mount_point : mount_point / cgroup.lexically_relative(root);
        }
    }
    return {};
}

}  // namespace

CgroupPlace locate_cgroup(std::string_view membership, std::string_view mounts) {
    CgroupVersion version = CgroupVersion::none;
    fs::path cgroup;
    for (const std::string_view line : lines_of(membership)) {
        // id:controllers:path. Where both versions are mounted, memory belongs to the first.
        const std::size_t first = line.find(':');
        const std::size_t second = line.find(':', first + 1);
        if (lists(line.substr(first + 1, second - first - 1), "memory")) {
            version = CgroupVersion::v1;
            cgroup = line.substr(second + 1);
        } else if (line.starts_with("0::") && version == CgroupVersion::none) {
            version = CgroupVersion::v2;
            cgroup = line.substr(second + 1);
        }
    }
    fs::path directory = mounted_directory(version, cgroup, mounts);
    return {.version = directory.empty() ? CgroupVersion::none : version, .directory = std::move(directory)};
}

std::shared_ptr<const OwnCgroup> OwnCgroup::shared() {
    static std::mutex mutex;
    static std::weak_ptr<const OwnCgroup> current;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<const OwnCgroup> cgroup = current.lock();
    if (!cgroup) {
        cgroup = std::make_shared<const OwnCgroup>();
        current = cgroup;
    }
    return cgroup;
}

OwnCgroup::OwnCgroup() {
    try {
        place_ = locate_cgroup(read_file("/proc/self/cgroup"), read_file("/proc/self/mountinfo"));
        if (place_.version == CgroupVersion::none) {
            throw std::runtime_error("no memory controller is mounted");
        }
        checked(::access(place_.directory.c_str(), W_OK), "write to " + place_.directory.native());
        if (place_.version == CgroupVersion::v2) {
            delegate_controllers();
        }
    } catch (const std::exception& error) {
        move_back();
        problem_ = error.what();
        place_ = {};
    }
}

OwnCgroup::~OwnCgroup() {
    move_back();
}

// In version 2 a cgroup other than the root hands controllers to its children only while it holds no
// process. So we move into a child, which helps only if nobody shares the cgroup with us.
void OwnCgroup::delegate_controllers() {
    const fs::path& own = place_.directory;
    if (lists(read_file(own / "cgroup.subtree_control"), "memory")) {
        return;
    }
    const std::string available = read_file(own / "cgroup.controllers");
    if (!lists(available, "memory")) {
        throw std::runtime_error("the memory controller is not delegated to " + own.native());
    }
    const std::string pid = std::to_string(::getpid());
    if (trimmed(read_file(own / "cgroup.procs")) != pid) {
        throw std::runtime_error("other processes share the cgroup " + own.native());
    }
    fs::create_directory(own / ("judge-" + pid));
    leaf_ = own / ("judge-" + pid);
    write_control(leaf_ / "cgroup.procs", pid);
    const std::string controllers = lists(available, "pids") ? "+memory +pids" : "+memory";
    write_control(own / "cgroup.subtree_control", controllers);
    enabled_controllers_ = controllers;
}

void OwnCgroup::move_back() noexcept {
    if (leaf_.empty()) {
        return;
    }
    try {
        const fs::path own = leaf_.parent_path();
        write_control(own / "cgroup.subtree_control", replace_all(enabled_controllers_, "+", "-"));
        write_control(own / "cgroup.procs", "0");
        fs::remove(leaf_);
    } catch (const std::exception& error) {
        spdlog::warn("left the cgroup {} behind: {}", leaf_.native(), error.what());
    }
    leaf_.clear();
}

}  // namespace judge::sandbox
