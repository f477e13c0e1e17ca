#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/toolchain/cache/cache.hpp"

// What was learnt by reading files, kept in the cache for as long as they stay unchanged.
namespace judge::toolchain {

// Some file systems keep times only to 2 s, so a file that is younger could change again unnoticed.
constexpr std::chrono::milliseconds settling_time{2100};

using Learn = std::function<std::string()>;

// The answer of `learn`, which must depend only on `question` and on these files or folders. Each is known by
// its inode, its size and the time of its last change, which no program can set back.
std::string remembered(Cache& cache, std::string_view question, const std::vector<fs::path>& files,
                       const Learn& learn);
// Calls `check` once, unless the file is remembered to have passed it. A small file is always checked.
void check_unless_passed(Cache& cache, std::string_view question, const fs::path& file,
                         const std::function<bool()>& check);

// Gives what `sha256_of_file` does.
struct RememberingHasher {
    Cache& cache;

    std::string operator()(const fs::path& file) const;
};

}  // namespace judge::toolchain
