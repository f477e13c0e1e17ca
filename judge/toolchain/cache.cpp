#include "judge/toolchain/cache.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "judge/base/diagnostic.hpp"
#include "judge/base/system_call.hpp"
#include "judge/toolchain/file_lock.hpp"

namespace judge::toolchain {
namespace {

constexpr std::string_view scratch_prefix = "judge-";
constexpr const char* size_record = ".size";

// The cache may be pointed at a directory that holds other things, so only names of our own form are removed.
bool is_key(const std::string& name) {
    const std::size_t dash = name.find('-');
    return dash != std::string::npos && name.size() == dash + 65 &&
           name.find_first_not_of("0123456789abcdef", dash + 1) == std::string::npos;
}

bool is_scratch(const std::string& name) {
    return (name.starts_with(scratch_prefix) && name.size() == scratch_prefix.size() + 6) ||
           (name.ends_with(".lock") && is_key(fs::path(name).stem()));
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

Bytes recorded_size(const fs::path& entry) {
    const Descriptor file = try_open_at(AT_FDCWD, entry / size_record, O_RDONLY);
    return {file ? std::strtoull(read_up_to(file.get(), Bytes{32}).c_str(), nullptr, 10) : 0};
}

}  // namespace

Cache::Cache(const fs::path& root, Bytes capacity) : capacity_(capacity) {
    fs::create_directories(root);
    root_ = fs::canonical(root);
    make_private_directory(root_ / "entries");
    make_private_directory(root_ / "scratch");
    sweep_abandoned(root_ / "scratch");
    // Another process's sweep can take the directory before we have locked it.
    while (!scratch_lock_) {
        scratch_ = std::make_unique<TemporaryDirectory>(root_ / "scratch", scratch_prefix);
        scratch_lock_ = try_lock(scratch(), LockKind::exclusive);
    }
}

Cache::~Cache() {
    try {
        if (over_capacity_) {
            trim();
        }
    } catch (const std::exception& error) {
        spdlog::warn("could not trim the cache: {}", error.what());
    }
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
    return entry;
}

std::optional<Cache::Entry> Cache::find_or_make(std::string_view kind, std::string_view digest,
                                                const Maker& make, const std::stop_token& stop) {
    if (std::optional<Entry> entry = find(kind, digest)) {
        return entry;
    }
    const fs::path path = entry_path(kind, digest);
    const NamedLock making(root_ / "scratch" / (path.filename().native() + ".lock"), stop);
    if (std::optional<Entry> entry = find(kind, digest)) {
        return entry;
    }
    const TemporaryDirectory draft(scratch(), "entry-");
    if (!make(draft.path())) {
        return std::nullopt;
    }
    write_file(draft.path() / size_record, std::to_string(content_size(draft.path()).count));
    Entry entry{.path = path, .made_now = true, .lease = try_lock(draft.path(), LockKind::shared)};
    fs::rename(draft.path(), path);
    spdlog::debug("cached {}", path.native());
    trim();
    return entry;
}

void Cache::discard(Entry entry) const {
    spdlog::debug("discarding the damaged {}", entry.path.native());
    // Renaming over an empty directory is atomic, and the destructor does the rest.
    const TemporaryDirectory grave(scratch(), "old-");
    std::error_code discarded_by_another;
    fs::rename(entry.path, grave.path(), discarded_by_another);
}

bool Cache::remove_if_unused(const fs::path& entry) const {
    const Descriptor lock = try_lock(entry, LockKind::exclusive);
    if (lock) {
        const TemporaryDirectory grave(scratch(), "old-");
        std::error_code error;
        fs::rename(entry, grave.path(), error);
        // One in an image's lower layer cannot be moved, and costs no room either.
        if (!error) {
            spdlog::debug("evicted {}", entry.native());
        } else if (error != std::errc::cross_device_link) {
            throw fs::filesystem_error("cannot evict", entry, error);
        }
    }
    return lock || !fs::exists(entry);
}

void Cache::trim() {
    std::vector<std::tuple<fs::file_time_type, fs::path, Bytes>> entries;
    Bytes total;
    for (const fs::path& path : sorted_entries(root_ / "entries")) {
        std::error_code evicted_meanwhile;
        const fs::file_time_type used = fs::last_write_time(path, evicted_meanwhile);
        if (!evicted_meanwhile && is_key(path.filename())) {
            // Even the smallest entry takes a few blocks.
            const Bytes size = recorded_size(path) + kibibytes(16);
            entries.emplace_back(used, path, size);
            total += size;
        }
    }
    std::ranges::sort(entries);
    for (const auto& [used, path, size] : entries) {
        if (total > capacity_ && remove_if_unused(path)) {
            total.count -= size.count;
        }
    }
    // Never cleared: another thread's trim may have seen more entries than this one.
    if (total > capacity_) {
        over_capacity_ = true;
    }
}

}  // namespace judge::toolchain
