#include "judge/sandbox/helper/confinement/run_cgroup.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "judge/base/files/system_call.hpp"
#include "judge/sandbox/helper/kernel_files.hpp"

namespace judge::sandbox {
namespace {

// The kernel charges pages in batches, and frees those of an ended process a little later.
constexpr Bytes most_left_over = mebibytes(8);

// 0 for a file that this kernel lacks.
std::uint64_t number_in(const Descriptor& file, std::string_view label) {
    std::array<char, 256> text{};
    const ssize_t size = std::max<ssize_t>(0, ::pread(file.get(), text.data(), text.size(), 0));
    return labelled_number({text.data(), static_cast<std::size_t>(size)}, label);
}

}  // namespace

RunCgroup::RunCgroup(CgroupVersion version, std::string path, CgroupLimits limits)
    : version_(version), path_(std::move(path)), limits_(limits) {
    if (::mkdir(path_.c_str(), 0700) != 0) {
        throw_errno("make the cgroup " + path_);
    }
    try {
        configure();
    } catch (...) {
        ::rmdir(path_.c_str());
        throw;
    }
}

RunCgroup::~RunCgroup() {
    entrance_.close();
    ::rmdir(path_.c_str());
}

void RunCgroup::configure() {
    Descriptor directory = open_file(path_, O_RDONLY | O_DIRECTORY);
    const auto set = [&](const char* file, std::uint64_t value, bool required) {
        if (!write_kernel_file(directory.get(), file, std::to_string(value)) &&
            (required || errno != ENOENT)) {
            throw_errno(std::string("set the cgroup's ") + file);
        }
    };
    const auto watch = [&](const char* file) { return try_open_at(directory.get(), file, O_RDONLY); };
    if (version_ == CgroupVersion::v2) {
        set("memory.max", limits_.memory.count, true);
        set("memory.swap.max", 0, false);
        set("pids.max", limits_.tasks, false);
        usage_ = watch("memory.current");
        out_of_memory_ = watch("memory.events");
        entrance_ = std::move(directory);
    } else {
        set("memory.limit_in_bytes", limits_.memory.count, true);
        set("memory.swappiness", 0, false);
        usage_ = watch("memory.usage_in_bytes");
        out_of_memory_ = watch("memory.oom_control");
        limit_hits_ = watch("memory.failcnt");
        entrance_ = open_file(path_ + "/tasks", O_WRONLY);
    }
}

bool RunCgroup::killed_for_memory() const {
    // A kill alone may be the doing of a limit further up, which is not the program's fault.
    if (version_ == CgroupVersion::v2) {
        return number_in(out_of_memory_, "oom ") > 0;
    }
    return number_in(out_of_memory_, "oom_kill ") > 0 && number_in(limit_hits_, "") > 0;
}

// The counts are those of `killed_for_memory`, which would blame one run for another.
bool RunCgroup::is_as_new(CgroupLimits limits) const {
    const std::uint64_t counts = version_ == CgroupVersion::v2
                                     ? number_in(out_of_memory_, "oom ")
                                     : number_in(out_of_memory_, "oom_kill ") + number_in(limit_hits_, "");
    return limits == limits_ && counts == 0 && Bytes{number_in(usage_, "")} <= most_left_over;
}

}  // namespace judge::sandbox
