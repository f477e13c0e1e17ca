#pragma once

#include <string>
#include <vector>

#include "judge/sandbox/run.hpp"

namespace judge::sandbox {

// A read-only root in this process's mount namespace that holds only the system's programs and libraries, a
// few devices, and one run's directory at /box. The mounts go when the namespace does.
class Jail {
public:
    explicit Jail(std::string mount_point);

    // Replaces what is at /box, and the paths of the last run's runtime.
    void show(const RunRequest& request);

    const std::string& root() const { return root_; }
    std::string box() const { return root_ + "/box"; }

private:
    // False if the machine has no such path.
    bool add(const std::string& path, bool is_device) const;
    void show_runtime(const std::vector<std::string>& paths);

    std::string root_;
    bool box_mounted_ = false;
    std::vector<std::string> runtime_paths_;
    std::vector<std::string> runtime_mounts_;
};

}  // namespace judge::sandbox
