#include "judge/toolchain/cache/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <spdlog/spdlog.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "judge/base/diagnostic.hpp"
#include "judge/base/files/system_call.hpp"
#include "judge/toolchain/cache/cache_index.hpp"
#include "judge/toolchain/cache/file_lock.hpp"

namespace judge::toolchain {
namespace {

// For the runs and the compilers, which write beside the entries.
constexpr Bytes room_to_work = mebibytes(64);

bool is_scratch(const std::string& name) {
    return (name.starts_with(scratch_prefix) && name.size() == scratch_prefix.size() + 6) ||
           (name.ends_with(".lock") && is_key(fs::path(name).stem()));
}

bool is_there(const fs::path& path) {
    return ::access(path.c_str(), F_OK) == 0;
}

bool was_deleted(const Descriptor& directory) {
    struct stat status{};
    return ::fstat(directory.get(), &status) != 0 || status.st_nlink == 0;
}

// A disk can also be full by a quota or by its number of files, which the free space does not show.
template <typename Work>
auto with_room(const Cache& cache, Work work) {
    try {
        return work();
    } catch (const std::exception& error) {
        if (!is_full_disk(error) || !cache.evict_unused()) {
            throw;
        }
    }
    return work();
}

void make_private_directory(const fs::path& path) {
    if (::mkdir(path.c_str(), 0700) != 0 && errno != EEXIST) {
        throw_errno("make " + path.native());
    }
}

void sweep_abandoned(const fs::path& scratch) {
    for (const fs::path& path : sorted_entries(scratch)) {
        std::error_code ignored;
        try {
            if (const Descriptor lock =
                    is_scratch(path.filename()) ? try_lock(path, LockKind::exclusive) : Descriptor()) {
                fs::remove_all(path, ignored);
            }
        } catch (const std::system_error& error) {
            spdlog::debug("not swept: {}", error.what());
        }
    }
}

Bytes content_size(const fs::path& directory) {
    Bytes total;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(directory)) {
        if (entry.is_regular_file() && entry.path() != directory / size_record) {
            total += Bytes{entry.file_size()};
        }
    }
    return total;
}

}  // namespace

// An entry may outlive its Cache.
struct Cache::InUse {
    std::mutex mutex;
    std::multiset<fs::path> records;
    bool has_lost_one = false;
};

Cache::Cache(const fs::path& root, Bytes capacity) : capacity_(capacity), in_use_(std::make_shared<InUse>()) {
    fs::create_directories(root);
    root_ = fs::canonical(root);
    make_private_directory(root_ / "entries");
    make_private_directory(root_ / "scratch");
    sweep_abandoned(root_ / "scratch");
    keep_room();
    // Another process's sweep can take the directory before we have locked it.
    while (!scratch_lock_) {
        scratch_ = with_room(
            *this, [&] { return std::make_unique<TemporaryDirectory>(root_ / "scratch", scratch_prefix); });
        scratch_lock_ = try_lock(scratch(), LockKind::exclusive);
    }
}

Cache::~Cache() {
    try {
        if (over_capacity_) {
            CacheIndex(root_).trim(capacity_);
        }
    } catch (const std::exception& error) {
        spdlog::warn("could not trim the cache: {}", error.what());
    }
}

Cache::Entry Cache::watched(Entry entry) const {
    const std::scoped_lock lock(in_use_->mutex);
    entry.watch = {nullptr,
                   [in_use = in_use_, record = in_use_->records.insert(entry.path / size_record)](void*) {
                       const std::scoped_lock releasing(in_use->mutex);
                       in_use->has_lost_one = in_use->has_lost_one || !is_there(*record);
                       in_use->records.erase(record);
                   }};
    return entry;
}

bool Cache::is_intact() const {
    const std::scoped_lock lock(in_use_->mutex);
    return !in_use_->has_lost_one && !was_deleted(scratch_lock_) && is_there(scratch()) &&
           is_there(root_ / "entries") && std::ranges::all_of(in_use_->records, is_there);
}

fs::path Cache::entry_path(std::string_view kind, std::string_view digest) const {
    return root_ / "entries" / fmt::format("{}-{}", kind, digest);
}

std::optional<Cache::Entry> Cache::find(std::string_view kind, std::string_view digest) {
    Entry entry{.path = entry_path(kind, digest), .lease = {}};
    entry.lease = try_lock(entry.path, LockKind::shared);
    if (!entry.lease) {
        return std::nullopt;
    }
    // A power cut or a cleaner of old files leaves entries with less in them than they had.
    if (const Bytes size = recorded_size(entry.path); size == Bytes{} || size != content_size(entry.path)) {
        discard(std::move(entry));
        return std::nullopt;
    }
    ::futimens(entry.lease.get(), nullptr);  // eviction goes by the time of last use
    return watched(std::move(entry));
}

std::optional<Cache::Entry> Cache::find_or_make(std::string_view kind, std::string_view digest,
                                                const Maker& make, const std::stop_token& stop) {
    if (std::optional<Entry> entry = find(kind, digest)) {
        return entry;
    }
    const fs::path path = entry_path(kind, digest);
    keep_room();
    return with_room(*this, [&] {
        const NamedLock making(root_ / "scratch" / (path.filename().native() + ".lock"), stop);
        std::optional<Entry> entry = find(kind, digest);
        return entry ? std::move(entry) : make_entry(path, make);
    });
}

std::optional<Cache::Entry> Cache::make_entry(const fs::path& path, const Maker& make) {
    const TemporaryDirectory draft(scratch(), "entry-");
    Entry entry{.path = path, .made_now = true, .lease = try_lock(draft.path(), LockKind::shared)};
    if (!make(draft.path())) {
        return std::nullopt;
    }
    write_file(draft.path() / size_record, std::to_string(content_size(draft.path()).count));
    // Writing a file makes its folders again, so the rest of a deleted draft could pass for a whole entry.
    if (was_deleted(entry.lease)) {
        throw JudgeError({.code = "no-cache",
                          .message = "the cache was deleted while it was in use",
                          .hint = "Try again.",
                          .file = root_});
    }
    {
        CacheIndex index(root_);
        index.add(draft.path(), path);
        spdlog::debug("cached {}", path.native());
        // Never cleared: another thread's trim may have seen more entries than this one.
        if (!index.trim(capacity_)) {
            over_capacity_ = true;
        }
    }
    keep_room();
    return watched(std::move(entry));
}

bool Cache::leave_note(std::string_view kind, std::string_view digest, const std::stop_token& stop) {
    const auto write = [&](const fs::path& directory) {
        write_file(directory / "note", kind);
        return true;
    };
    const std::optional<Entry> note = find_or_make(kind, digest, write, stop);
    return note && note->made_now;
}

void Cache::discard(Entry entry) const {
    spdlog::debug("discarding the damaged {}", entry.path.native());
    entry.watch.reset();
    CacheIndex(root_).remove(entry.path);
}

bool Cache::keep_room() const {
    const fs::space_info disk = fs::space(root_);
    const Bytes wanted = std::min(room_to_work, Bytes{disk.capacity / 4});
    if (Bytes{disk.available} >= wanted) {
        return true;
    }
    CacheIndex(root_).evict(capacity_, wanted + wanted);
    return free_space(root_) >= wanted;
}

bool Cache::evict_unused() const {
    return CacheIndex(root_).evict({}, {}) > 0;
}

}  // namespace judge::toolchain
