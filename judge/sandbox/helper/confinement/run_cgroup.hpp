#pragma once

#include <string>

#include "judge/base/files/descriptor.hpp"
#include "judge/sandbox/host/layers.hpp"

namespace judge::sandbox {

// A cgroup for one run; a reused one would report the last run's troubles. It is a backstop only. Its own
// count of memory includes the page cache, so that never decides a verdict.
class RunCgroup {
public:
    RunCgroup(CgroupVersion version, std::string path, Bytes memory, std::size_t tasks);
    RunCgroup(const RunCgroup&) = delete;
    RunCgroup& operator=(const RunCgroup&) = delete;
    ~RunCgroup();

    CgroupVersion version() const { return version_; }
    // Version 2: the directory, for CLONE_INTO_CGROUP. Version 1: the `tasks` file, to write "0" to.
    int entrance() const { return entrance_.get(); }
    bool killed_for_memory() const;

private:
    void configure(Bytes memory, std::size_t tasks);

    CgroupVersion version_;
    std::string path_;
    Descriptor entrance_;
};

}  // namespace judge::sandbox
