#include "judge/base/files/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/files/system_call.hpp"

namespace judge {
namespace {

struct Listing {
    fs::path top;
    bool (*ignore)(std::string_view);
    std::size_t most;
    std::size_t entries_seen = 0;
    std::vector<fs::path> files{};

    [[noreturn]] static void refuse(const fs::path& place, std::string message, std::string hint) {
        throw InputError({.code = "unusable-directory",
                          .message = std::move(message),
                          .hint = std::move(hint),
                          .file = place});
    }

    void add(const fs::path& relative, int depth) {
        constexpr int deepest = 16;
        if (depth > deepest) {
            refuse(top / relative, fmt::format("folders are nested more than {} deep", deepest),
                   "Look for a link that leads back to a folder above it.");
        }
        for (const fs::path& entry : sorted_entries(top / relative)) {
            const fs::path name = entry.filename();
            if (ignore(name.native())) {
                continue;
            }
            if (++entries_seen > most) {
                refuse(top, fmt::format("the folder holds more than {} files", most),
                       "Check that this is the folder that you meant.");
            }
            std::error_code error;
            const fs::file_status status = fs::status(entry, error);
            if (fs::is_directory(status)) {
                add(relative / name, depth + 1);
            } else if (fs::is_regular_file(status)) {
                files.push_back(relative / name);
            } else {
                refuse(entry, error ? "cannot be followed: " + error.message() : "is not an ordinary file",
                       "Replace it with an ordinary file, or remove it.");
            }
        }
    }
};

}  // namespace

Descriptor open_input(const fs::path& path, std::string_view role) {
    Descriptor file = try_open_at(AT_FDCWD, path, O_RDONLY | O_NOCTTY);
    const std::error_code reason(errno, std::generic_category());
    if (!file && reason == std::errc::no_such_file_or_directory) {
        throw InputError({.code = "missing-file",
                          .message = fmt::format("no such {}", role),
                          .hint = "Check the spelling, and which directory you are in.",
                          .file = path});
    }
    if (!file || fs::is_directory(path)) {
        throw InputError({.code = "unreadable-file",
                          .message = fmt::format("cannot read this {}: {}", role,
                                                 file ? "it is a directory" : reason.message()),
                          .hint = "Name a file that you have permission to read.",
                          .file = path});
    }
    return file;
}

std::string read_file(const fs::path& path, Bytes most) {
    return read_up_to(open_file(path, O_RDONLY).get(), most);
}

void make_directories(const fs::path& path) {
    if (path.empty() || fs::is_directory(path)) {
        return;
    }
    make_directories(path.parent_path());
    fs::create_directory(path);
    checked(::chmod(path.c_str(), 0755), "set a folder's mode");
}

Descriptor create_file(const fs::path& path, mode_t mode) {
    make_directories(path.parent_path());
    // Writing through an old name could change a file that is linked elsewhere.
    ::unlink(path.c_str());
    Descriptor file = open_file(path, O_RDWR | O_CREAT | O_EXCL, mode);
    checked(::fchmod(file.get(), mode), "set a file's mode");
    return file;
}

void write_file(const fs::path& path, std::string_view content, mode_t mode) {
    write_all(create_file(path, mode).get(), content);
}

void link_file(const fs::path& from, const fs::path& to) {
    make_directories(to.parent_path());
    if (::link(from.c_str(), to.c_str()) != 0) {
        fs::copy_file(from, to);
    }
}

void replace_file(const fs::path& path, std::string_view content) {
    const fs::path draft = path.parent_path() / fmt::format(".{}.{}", path.filename().native(), ::getpid());
    try {
        const Descriptor file = create_file(draft, 0644);
        write_all(file.get(), content);
        checked(::fsync(file.get()), "save " + path.native());
        fs::rename(draft, path);
    } catch (...) {
        ::unlink(draft.c_str());
        throw;
    }
}

std::vector<fs::path> sorted_entries(const fs::path& directory) {
    std::vector<fs::path> entries(fs::directory_iterator(directory), fs::directory_iterator{});
    std::ranges::sort(entries, {}, [](const fs::path& path) -> const std::string& { return path.native(); });
    return entries;
}

std::vector<fs::path> list_files(const fs::path& directory, bool (*ignore)(std::string_view),
                                 std::size_t most) {
    Listing listing{.top = directory, .ignore = ignore, .most = most};
    try {
        listing.add({}, 0);
    } catch (const fs::filesystem_error& error) {
        Listing::refuse(error.path1(), "cannot read this folder: " + error.code().message(),
                        "Check that it is a folder that you have permission to read.");
    }
    return std::move(listing.files);
}

bool is_hidden(std::string_view name) {
    return name.starts_with('.');
}

bool is_beneath(const fs::path& path, const fs::path& directory) {
    return std::ranges::mismatch(directory, path).in1 == directory.end();
}

Bytes free_space(const fs::path& directory) {
    return {fs::space(directory).available};
}

}  // namespace judge
