#include "judge/sandbox/helper/supervision/written_files.hpp"

#include "judge/sandbox/helper/kernel_files.hpp"

namespace judge::sandbox {
namespace {

constexpr std::size_t most_written_files = 4096;

// Stops, returning false, when `visit` does.
bool visit_tree(const std::string& directory, const auto& visit) {
    for (const std::string& name : names_in(directory)) {
        const std::string path = std::string(directory).append("/").append(name);
        struct stat status{};
        if (::lstat(path.c_str(), &status) != 0) {
            continue;
        }
        if (!visit(status) || (S_ISDIR(status.st_mode) && !visit_tree(path, visit))) {
            return false;
        }
    }
    return true;
}

}  // namespace

WrittenFiles::WrittenFiles(std::string directory) : directory_(std::move(directory)) {
    visit_tree(directory_, [this](const struct stat& status) {
        untouched_.insert(version_of(status));
        return true;
    });
}

WrittenFiles::Version WrittenFiles::version_of(const struct stat& status) {
    return {status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

std::optional<Bytes> WrittenFiles::size() const {
    Bytes total;
    std::size_t count = 0;
    const bool complete = visit_tree(directory_, [&](const struct stat& status) {
        if (!untouched_.contains(version_of(status))) {
            ++count;
            total += Bytes{S_ISREG(status.st_mode) ? static_cast<std::uint64_t>(status.st_size) : 0};
        }
        return count <= most_written_files;
    });
    return complete ? std::optional(total) : std::nullopt;
}

}  // namespace judge::sandbox
