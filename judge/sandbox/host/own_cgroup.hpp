#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "judge/base/files/files.hpp"
#include "judge/sandbox/host/layers.hpp"

namespace judge::sandbox {

struct CgroupPlace {
    CgroupVersion version = CgroupVersion::none;
    fs::path directory{};
};

// Where this process's memory controller is, given /proc/self/cgroup and /proc/self/mountinfo.
CgroupPlace locate_cgroup(std::string_view membership, std::string_view mounts);

// The cgroup that we were started in, made ready to hold one child a run. Nothing above it is touched.
class OwnCgroup {
public:
    // One for the whole process, since getting ready may move the process.
    static std::shared_ptr<const OwnCgroup> shared();

    OwnCgroup();
    OwnCgroup(const OwnCgroup&) = delete;
    OwnCgroup& operator=(const OwnCgroup&) = delete;
    ~OwnCgroup();

    // Its version is `none` if there is a `problem`.
    const CgroupPlace& place() const { return place_; }
    const std::string& problem() const { return problem_; }

private:
    void delegate_controllers();
    void move_back() noexcept;

    CgroupPlace place_;
    std::string problem_;
    fs::path leaf_;  // where this process moved to, if it had to
    std::string enabled_controllers_;
};

}  // namespace judge::sandbox
