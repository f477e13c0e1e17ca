#pragma once

#include <string>

#include "judge/base/files/descriptor.hpp"
#include "judge/sandbox/host/layers.hpp"

namespace judge::sandbox {

struct CgroupLimits {
    Bytes memory;
    std::size_t tasks = 0;

    friend bool operator==(const CgroupLimits&, const CgroupLimits&) = default;
};

// A cgroup for one run at a time. It is a backstop only. Its own count of memory includes the page cache, so
// that never decides a verdict.
class RunCgroup {
public:
    RunCgroup(CgroupVersion version, std::string path, CgroupLimits limits);
    RunCgroup(const RunCgroup&) = delete;
    RunCgroup& operator=(const RunCgroup&) = delete;
    ~RunCgroup();

    CgroupVersion version() const { return version_; }
    // Version 2: the directory, for CLONE_INTO_CGROUP. Version 1: the `tasks` file, to write "0" to.
    int entrance() const { return entrance_.get(); }
    bool killed_for_memory() const;
    // Whether it has these limits, and earlier runs have left in it nothing that could affect another.
    bool is_as_new(CgroupLimits limits) const;

private:
    void configure();

    CgroupVersion version_;
    std::string path_;
    CgroupLimits limits_;
    Descriptor entrance_;
    // Kept open, since they are read before every run.
    Descriptor usage_;
    Descriptor out_of_memory_;
    Descriptor limit_hits_;
};

}  // namespace judge::sandbox
