#include "judge/toolchain/cache/file_facts.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "judge/base/codecs/sha256.hpp"

namespace judge::toolchain {
namespace {

constexpr const char* fact_kind = "fact";
constexpr const char* fact_file = "answer";

std::chrono::nanoseconds since_epoch(timespec time) {
    return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

// Nothing if a file is missing or has not settled.
std::optional<std::string> key_of_fact(std::string_view question, const std::vector<fs::path>& files) {
    const auto settled = std::chrono::system_clock::now().time_since_epoch() - settling_time;
    Digest digest;
    digest.add(question);
    for (const fs::path& file : files) {
        struct stat status{};
        if (::stat(file.c_str(), &status) != 0 || since_epoch(status.st_ctim) > settled ||
            since_epoch(status.st_mtim) > settled) {
            return std::nullopt;
        }
        digest.add(file.native())
            .add(fmt::format("{} {} {} {} {}", status.st_dev, status.st_ino, status.st_size,
                             since_epoch(status.st_mtim).count(), since_epoch(status.st_ctim).count()));
    }
    return digest.hex();
}

// The record starts with its key, which one that a power cut has blanked does not.
std::optional<std::string> recall_fact(Cache& cache, const std::string& key) {
    std::optional<Cache::Entry> entry = cache.find(fact_kind, key);
    if (!entry) {
        return std::nullopt;
    }
    const std::string record = read_file(entry->path / fact_file);
    if (record.starts_with(key)) {
        return record.substr(key.size());
    }
    cache.discard(std::move(*entry));
    return std::nullopt;
}

void keep_fact(Cache& cache, const std::string& key, const std::string& answer) {
    const auto write = [&](const fs::path& entry) {
        write_file(entry / fact_file, key + answer);
        return true;
    };
    cache.find_or_make(fact_kind, key, write, {});
}

// The cache only saves time here, so its troubles are left for those who need it.
void unless_cache_fails(const std::function<void()>& use_cache) {
    try {
        use_cache();
    } catch (const std::exception& error) {
        spdlog::debug("doing without the cache: {}", error.what());
    }
}

std::string remembered_if_large(Cache& cache, std::string_view question, const fs::path& file,
                                const Learn& learn) {
    std::error_code missing;
    const Bytes size{fs::file_size(file, missing)};
    return missing || size < kibibytes(128) ? learn() : remembered(cache, question, {file}, learn);
}

}  // namespace

std::string remembered(Cache& cache, std::string_view question, const std::vector<fs::path>& files,
                       const Learn& learn) {
    const std::optional<std::string> key = key_of_fact(question, files);
    if (!key) {
        return learn();
    }
    std::optional<std::string> known;
    unless_cache_fails([&] { known = recall_fact(cache, *key); });
    if (known) {
        return std::move(*known);
    }
    std::string answer = learn();
    if (key_of_fact(question, files) == key) {
        unless_cache_fails([&] { keep_fact(cache, *key, answer); });
    }
    return answer;
}

void check_unless_passed(Cache& cache, std::string_view question, const fs::path& file,
                         const std::function<bool()>& check) {
    bool has_checked = false;
    const auto learn = [&] {
        has_checked = true;
        return check() ? "yes" : "no";
    };
    if (remembered_if_large(cache, question, file, learn) != "yes" && !has_checked) {
        check();
    }
}

std::string RememberingHasher::operator()(const fs::path& file) const {
    return remembered_if_large(cache, "sha256", file, [&] { return sha256_of_file(file); });
}

}  // namespace judge::toolchain
