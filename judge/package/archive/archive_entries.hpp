#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include "judge/base/files/files.hpp"

namespace judge::package {

struct ArchiveLimits {
    Bytes size = mebibytes(8192);   // unpacked; a link counts as the file that it leads to
    std::size_t entries = 200'000;  // files, links and folders
    std::size_t depth = 16;         // folders above an entry
    bool needs_package = true;      // if not, loose tests will do
};

enum class EntryKind { file, folder, link, special };

struct ArchiveEntry {
    EntryKind kind = EntryKind::folder;
    Bytes size{};
    std::string target{};  // of a link
};

[[noreturn]] void refuse_archive(const fs::path& archive, std::string message, std::string hint);

// What an archive would unpack to, checked before anything is written. Throws InputError.
class ArchiveEntries {
public:
    ArchiveEntries(fs::path archive, const ArchiveLimits& limits)
        : archive_(std::move(archive)), limits_(limits) {}

    // Returns the relative path to unpack it to, which is empty for an entry that is passed over.
    std::string add(std::string_view name, ArchiveEntry entry);
    // After the last entry. Returns the folder that holds the package, empty for the top.
    std::string finish();

    // By path, with every folder on the way.
    const std::map<std::string, ArchiveEntry>& all() const { return entries_; }
    Bytes size() const { return size_; }

private:
    [[noreturn]] void refuse(std::string_view name, std::string_view fault, std::string hint) const;
    std::string clean_path(std::string_view name) const;
    void insert(std::string_view name, const std::string& path, const ArchiveEntry& entry);
    void count(std::string_view name, Bytes size);
    std::string package_folder() const;
    std::string destination_of(const std::string& link, const std::string& top) const;

    fs::path archive_;
    ArchiveLimits limits_;
    std::map<std::string, ArchiveEntry> entries_;
    std::size_t entries_seen_ = 0;
    Bytes size_;
};

}  // namespace judge::package
