#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "judge/base/files/temporary_directory.hpp"

namespace judge::toolchain {

// Directories named by a digest of what made them, shared by any number of processes.
//
//   entries/<key>/         complete, or absent: an entry is made elsewhere and renamed into place
//   entries.size           their total size, so that adding one need not look at the others
//   scratch/judge-XXXXXX/  one process's unfinished work, swept away once it holds no lock on it
//   scratch/<key>.lock     held by whoever is making that entry
class Cache {
public:
    // Not evicted while this lives.
    struct Entry {
        fs::path path;
        bool made_now = false;
        Descriptor lease;
        std::shared_ptr<void> watch{};  // for `is_intact`
    };
    // Fills the directory and returns true, or returns false to store nothing.
    using Maker = std::function<bool(const fs::path& directory)>;

    Cache(const fs::path& root, Bytes capacity);
    Cache(const Cache&) = delete;
    Cache& operator=(const Cache&) = delete;
    ~Cache();

    // `kind` is a lower-case word, and `digest` a SHA-256 in hexadecimal.
    std::optional<Entry> find(std::string_view kind, std::string_view digest);
    // If the disk fills meanwhile, it evicts what it can and calls `make` once more.
    std::optional<Entry> find_or_make(std::string_view kind, std::string_view digest, const Maker& make,
                                      const std::stop_token& stop);
    // Makes an entry that says all by being there. False if it was there already.
    bool leave_note(std::string_view kind, std::string_view digest, const std::stop_token& stop);
    // For one that turned out to be damaged.
    void discard(Entry entry) const;

    // Evicts if the disk is nearly full. False if it still is.
    bool keep_room() const;
    // Evicts all that is not in use. False if there was none.
    bool evict_unused() const;
    // False once someone has deleted its folders, or an entry that was in use. What was made or run since
    // then cannot be trusted, and it takes a new Cache to go on.
    bool is_intact() const;

    const fs::path& root() const { return root_; }
    const fs::path& scratch() const { return scratch_->path(); }
    Bytes capacity() const { return capacity_; }

private:
    struct InUse;

    fs::path entry_path(std::string_view kind, std::string_view digest) const;
    Entry watched(Entry entry) const;
    std::optional<Entry> make_entry(const fs::path& path, const Maker& make);

    fs::path root_;
    Bytes capacity_;
    std::shared_ptr<InUse> in_use_;
    Descriptor scratch_lock_;
    std::unique_ptr<TemporaryDirectory> scratch_;
    std::atomic<bool> over_capacity_ = false;
};

}  // namespace judge::toolchain
