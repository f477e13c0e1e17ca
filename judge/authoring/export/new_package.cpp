#include "judge/authoring/export/new_package.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "judge/base/diagnostic.hpp"
#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/names.hpp"

namespace judge::authoring {
namespace {

// The template is a package itself, with this in place of its own.
constexpr const char* template_uuid = "00000000-0000-4000-8000-000000000000";

std::string random_uuid() {
    std::random_device random;
    return fmt::format("{:08x}-{:04x}-4{:03x}-{:04x}-{:04x}{:08x}", random(), random() & 0xFFFFU,
                       random() & 0xFFFU, 0x8000U | (random() & 0x3FFFU), random() & 0xFFFFU, random());
}

// A directory that was just cloned or given to git counts as empty.
bool is_free(const fs::path& directory) {
    return !fs::exists(fs::symlink_status(directory)) ||
           (fs::is_directory(directory) &&
            std::ranges::all_of(sorted_entries(directory),
                                [](const fs::path& entry) { return is_hidden(entry.filename().native()); }));
}

fs::path template_named(const std::string& kind) {
    const fs::path folder = bundled_data_directory() / "generators/templates";
    std::vector<std::string> kinds;
    for (const fs::path& path : sorted_entries(folder)) {
        kinds.push_back(path.filename());
    }
    if (std::ranges::count(kinds, kind) == 0) {
        throw InputError({.code = "unknown-template",
                          .message = fmt::format("there is no template \"{}\"", printable_line(kind)),
                          .hint = suggest(kind, kinds)});
    }
    return folder / kind;
}

}  // namespace

std::vector<fs::path> write_new_package(const fs::path& directory, const std::string& kind) {
    const fs::path from = template_named(kind);
    std::vector<fs::path> files = list_files(from, is_hidden, package::most_package_files);
    try {
        if (directory.empty() || !is_free(directory)) {
            throw InputError({.code = "directory-in-use",
                              .message = "this is not a new or empty directory, so nothing was written",
                              .hint = "Give the problem a directory of its own.",
                              .file = directory});
        }
        for (const fs::path& file : files) {
            write_file(directory / file, replace_all(read_file(from / file), template_uuid, random_uuid()),
                       0644);
        }
    } catch (const std::system_error& error) {
        throw InputError({.code = "cannot-write",
                          .message = "cannot make the package: " + error.code().message(),
                          .hint = "Choose a place that you may write to.",
                          .file = directory});
    }
    return files;
}

}  // namespace judge::authoring
