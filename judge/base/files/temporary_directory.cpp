#include "judge/base/files/temporary_directory.hpp"

#include <cstdlib>
#include <string>
#include <utility>

#include "judge/base/files/system_call.hpp"

namespace judge {

TemporaryDirectory::TemporaryDirectory(const fs::path& parent, std::string_view prefix) {
    std::string pattern = parent / (std::string(prefix) + "XXXXXX");
    if (::mkdtemp(pattern.data()) == nullptr) {
        throw_errno("make a directory in " + parent.native());
    }
    path_ = pattern;
}

TemporaryDirectory::TemporaryDirectory(TemporaryDirectory&& other) noexcept
    : path_(std::exchange(other.path_, {})) {}

TemporaryDirectory::~TemporaryDirectory() {
    if (!path_.empty()) {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
    }
}

}  // namespace judge
