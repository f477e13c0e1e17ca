#pragma once

#include "judge/base/files/temporary_directory.hpp"
#include "judge/model/problem.hpp"

namespace judge::package {

// A package as it is, together with the folders outside it that it uses, so that it can go to another
// machine.
class Snapshot {
public:
    Snapshot(const Problem& problem, const fs::path& scratch);

    // Quick: it goes by the files' names, sizes and times.
    std::string fingerprint() const;
    void write(const fs::path& archive) const;

private:
    TemporaryDirectory links_;
};

}  // namespace judge::package
