#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "judge/base/units.hpp"

namespace judge::sandbox {

// Measures the files in a directory that were made or changed since construction.
class WrittenFiles {
public:
    explicit WrittenFiles(std::string directory);

    // Nothing if they are too many to keep measuring.
    std::optional<Bytes> size() const;

private:
    using Version = std::tuple<ino_t, off_t, std::int64_t, std::int64_t>;
    static Version version_of(const struct stat& status);

    std::string directory_;
    std::set<Version> untouched_;
};

}  // namespace judge::sandbox
