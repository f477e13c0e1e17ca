#pragma once

#include <string_view>

#include "judge/base/files/files.hpp"

namespace judge {

// A new private directory, removed with all that it holds.
class TemporaryDirectory {
public:
    TemporaryDirectory(const fs::path& parent, std::string_view prefix);
    TemporaryDirectory(TemporaryDirectory&& other) noexcept;
    TemporaryDirectory& operator=(TemporaryDirectory&&) = delete;
    ~TemporaryDirectory();

    const fs::path& path() const { return path_; }

private:
    fs::path path_;
};

}  // namespace judge
