#include "judge/toolchain/cache/cache_index.hpp"

#include <fcntl.h>

#include <spdlog/spdlog.h>

#include <algorithm>
#include <cstdlib>
#include <thread>
#include <tuple>

#include "judge/base/diagnostic.hpp"
#include "judge/base/files/temporary_directory.hpp"
#include "judge/toolchain/cache/file_lock.hpp"

namespace judge::toolchain {
namespace {

constexpr const char* total_record = "entries.size";
// Whoever holds the index for longer may be suspended. Going on without it can only put the total out, until
// the next eviction counts again.
constexpr std::chrono::seconds wait_for_index{2};

// Even the smallest entry takes a few blocks.
Bytes size_on_disk(const fs::path& entry) {
    return recorded_size(entry) + kibibytes(16);
}

std::string total_text(const fs::path& root, Bytes total) {
    return fmt::format("{} {}\n", total.count,
                       fs::last_write_time(root / "entries").time_since_epoch().count());
}

}  // namespace

bool is_key(const std::string& name) {
    const std::size_t dash = name.find('-');
    return dash != std::string::npos && name.size() == dash + 65 &&
           name.find_first_not_of("0123456789abcdef", dash + 1) == std::string::npos;
}

Bytes recorded_size(const fs::path& entry) {
    const Descriptor file = try_open_at(AT_FDCWD, entry / size_record, O_RDONLY);
    return {file ? std::strtoull(read_up_to(file.get(), Bytes{32}).c_str(), nullptr, 10) : 0};
}

bool is_full_disk(const std::exception& error) {
    return diagnose(error).code == "disk-full";
}

CacheIndex::CacheIndex(const fs::path& root) : root_(root) {
    const auto deadline = std::chrono::steady_clock::now() + wait_for_index;
    lock_ = try_lock(root / "entries", LockKind::exclusive);
    while (!lock_ && fs::exists(root / "entries") && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        lock_ = try_lock(root / "entries", LockKind::exclusive);
    }
    if (const Descriptor file = try_open_at(AT_FDCWD, root / total_record, O_RDONLY)) {
        const std::string text = read_up_to(file.get(), Bytes{64});
        if (const Bytes total{std::strtoull(text.c_str(), nullptr, 10)}; text == total_text(root, total)) {
            total_ = total;
        }
    }
}

CacheIndex::~CacheIndex() {
    try {
        if (total_) {
            write_file(root_ / total_record, total_text(root_, *total_));
        }
    } catch (const std::exception& error) {
        spdlog::debug("the cache will be counted again: {}", error.what());
    }
}

void CacheIndex::add(const fs::path& draft, const fs::path& entry) {
    fs::rename(draft, entry);
    if (total_) {
        *total_ += size_on_disk(entry);
    }
}

void CacheIndex::take_away(const fs::path& entry) const {
    try {
        // Renaming over an empty directory is atomic, and the destructor does the rest.
        const TemporaryDirectory grave(root_ / "scratch", scratch_prefix);
        fs::rename(entry, grave.path());
    } catch (const std::system_error& error) {
        if (!is_full_disk(error)) {
            throw;
        }
        // This needs no room. Without its record, what a crash leaves of the entry counts as damaged.
        fs::remove(entry / size_record);
        fs::remove_all(entry);
    }
}

void CacheIndex::remove(const fs::path& entry) {
    const Bytes size = size_on_disk(entry);
    try {
        take_away(entry);
        if (total_) {
            total_->count -= std::min(size, *total_).count;
        }
    } catch (const std::system_error& error) {
        spdlog::debug("perhaps discarded by another: {}", error.what());
    }
}

bool CacheIndex::remove_if_unused(const fs::path& entry) const {
    const Descriptor lock = try_lock(entry, LockKind::exclusive);
    if (lock) {
        try {
            take_away(entry);
            spdlog::debug("evicted {}", entry.native());
        } catch (const std::system_error& error) {
            // One in an image's lower layer cannot be moved, and costs no room either.
            if (error.code() != std::errc::cross_device_link) {
                throw;
            }
        }
    }
    return lock || !fs::exists(entry);
}

bool CacheIndex::trim(Bytes capacity) {
    if (!total_) {
        evict(Bytes{UINT64_MAX}, {});
    }
    if (total_ > capacity) {
        evict(Bytes{capacity.count - capacity.count / 10}, {});
    }
    return total_ <= capacity;
}

std::size_t CacheIndex::evict(Bytes most, Bytes room) {
    total_.reset();
    std::vector<std::tuple<fs::file_time_type, std::string, Bytes>> entries;
    Bytes total;
    for (const fs::path& path : fs::directory_iterator(root_ / "entries")) {
        std::error_code evicted_meanwhile;
        const fs::file_time_type used = fs::last_write_time(path, evicted_meanwhile);
        if (!evicted_meanwhile && is_key(path.filename())) {
            total += std::get<Bytes>(entries.emplace_back(used, path, size_on_disk(path)));
        }
    }
    std::ranges::sort(entries);
    std::size_t evicted = 0;
    for (const auto& [used, path, size] : entries) {
        if (total <= most && free_space(root_) >= room) {
            break;
        }
        if (remove_if_unused(path)) {
            total.count -= size.count;
            ++evicted;
        }
    }
    total_ = total;
    return evicted;
}

}  // namespace judge::toolchain
