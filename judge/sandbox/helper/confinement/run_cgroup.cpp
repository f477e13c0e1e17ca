#include "judge/sandbox/helper/confinement/run_cgroup.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/helper/kernel_files.hpp"

namespace judge::sandbox {

RunCgroup::RunCgroup(CgroupVersion version, std::string path, Bytes memory, std::size_t tasks)
    : version_(version), path_(std::move(path)) {
    if (::mkdir(path_.c_str(), 0700) != 0) {
        throw_errno("make the cgroup " + path_);
    }
    try {
        configure(memory, tasks);
    } catch (...) {
        ::rmdir(path_.c_str());
        throw;
    }
}

RunCgroup::~RunCgroup() {
    entrance_.close();
    ::rmdir(path_.c_str());
}

void RunCgroup::configure(Bytes memory, std::size_t tasks) {
    Descriptor directory = open_file(path_, O_RDONLY | O_DIRECTORY);
    const auto set = [&](const char* file, std::uint64_t value, bool required) {
        if (!write_kernel_file(directory.get(), file, std::to_string(value)) &&
            (required || errno != ENOENT)) {
            throw_errno(std::string("set the cgroup's ") + file);
        }
    };
    if (version_ == CgroupVersion::v2) {
        set("memory.max", memory.count, true);
        set("memory.swap.max", 0, false);
        set("pids.max", tasks, false);
        entrance_ = std::move(directory);
    } else {
        set("memory.limit_in_bytes", memory.count, true);
        set("memory.swappiness", 0, false);
        entrance_ = open_file(path_ + "/tasks", O_WRONLY);
    }
}

bool RunCgroup::killed_for_memory() const {
    // A kill alone may be the doing of a limit further up, which is not the program's fault.
    if (version_ == CgroupVersion::v2) {
        return labelled_number(read_kernel_file(path_ + "/memory.events"), "oom ") > 0;
    }
    return labelled_number(read_kernel_file(path_ + "/memory.oom_control"), "oom_kill ") > 0 &&
           labelled_number(read_kernel_file(path_ + "/memory.failcnt"), "") > 0;
}

}  // namespace judge::sandbox
