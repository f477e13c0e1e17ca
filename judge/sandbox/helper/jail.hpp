#pragma once

#include <string>

namespace judge::sandbox {

// A read-only root in this process's mount namespace that holds only the system's programs and libraries, a
// few devices, and one run's directory at /box. The mounts go when the namespace does.
class Jail {
public:
    explicit Jail(std::string mount_point);

    // Replaces what is at /box.
    void show(const std::string& directory, bool writable);

    const std::string& root() const { return root_; }
    std::string box() const { return root_ + "/box"; }

private:
    void add(const std::string& path, bool is_device) const;

    std::string root_;
    bool box_mounted_ = false;
};

}  // namespace judge::sandbox
