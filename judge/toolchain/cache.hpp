#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "judge/base/temporary_directory.hpp"

namespace judge::toolchain {

// Directories named by a digest of what made them, shared by any number of processes.
//
//   entries/<key>/         complete, or absent: an entry is made elsewhere and renamed into place
//   scratch/judge-XXXXXX/  one process's unfinished work, swept away once it holds no lock on it
//   scratch/<key>.lock     held by whoever is making that entry
class Cache {
public:
    // Not evicted while this lives.
    struct Entry {
        fs::path path;
        bool made_now = false;
        Descriptor lease;
    };
    // Fills the directory and returns true, or returns false to store nothing.
    using Maker = std::function<bool(const fs::path& directory)>;

    Cache(const fs::path& root, Bytes capacity);
    Cache(const Cache&) = delete;
    Cache& operator=(const Cache&) = delete;
    ~Cache();

    // `kind` is a lower-case word, and `digest` a SHA-256 in hexadecimal.
    std::optional<Entry> find(std::string_view kind, std::string_view digest);
    std::optional<Entry> find_or_make(std::string_view kind, std::string_view digest, const Maker& make,
                                      const std::stop_token& stop);
    // For one that turned out to be damaged.
    void discard(Entry entry) const;

    const fs::path& root() const { return root_; }
    const fs::path& scratch() const { return scratch_->path(); }
    Bytes capacity() const { return capacity_; }

private:
    fs::path entry_path(std::string_view kind, std::string_view digest) const;
    bool remove_if_unused(const fs::path& entry) const;
    void trim();

    fs::path root_;
    Bytes capacity_;
    Descriptor scratch_lock_;
    std::unique_ptr<TemporaryDirectory> scratch_;
    std::atomic<bool> over_capacity_ = false;
};

}  // namespace judge::toolchain
