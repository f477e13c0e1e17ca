#pragma once

#include <optional>

#include "judge/base/files/files.hpp"

namespace judge::toolchain {

// In each entry: the size of its other files.
constexpr const char* size_record = ".size";
// How the names of the folders in scratch/ begin.
constexpr std::string_view scratch_prefix = "judge-";

// The cache may be pointed at a directory that holds other things, so only names of our own form are removed.
bool is_key(const std::string& name);
// Zero if the record is missing.
Bytes recorded_size(const fs::path& entry);
bool is_full_disk(const std::exception& error);

// One turn at changing a cache's entries, which keeps their total size up to date.
//
// The total is stored with the time at which entries/ last changed. After a change by anyone who did not
// store it, such as a process that was killed, the times differ and the entries are counted again.
class CacheIndex {
public:
    explicit CacheIndex(const fs::path& root);
    CacheIndex(const CacheIndex&) = delete;
    CacheIndex& operator=(const CacheIndex&) = delete;
    ~CacheIndex();

    void add(const fs::path& draft, const fs::path& entry);
    // Whether or not it is in use.
    void remove(const fs::path& entry);
    // If they take more than `capacity`, evicts a tenth more than it must, so that it seldom has to look at
    // them all. False if too many are in use.
    bool trim(Bytes capacity);
    // Evicts the least recently used until they take at most `most` and the disk has `room`. Returns how
    // many went.
    std::size_t evict(Bytes most, Bytes room);

private:
    void take_away(const fs::path& entry) const;
    bool remove_if_unused(const fs::path& entry) const;

    fs::path root_;
    Descriptor lock_;
    std::optional<Bytes> total_;
};

}  // namespace judge::toolchain
