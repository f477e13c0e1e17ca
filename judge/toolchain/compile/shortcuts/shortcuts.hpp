#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "judge/base/progress.hpp"
#include "judge/toolchain/cache/cache.hpp"
#include "judge/toolchain/compile/installation.hpp"

namespace judge::toolchain {

class ClassArchive;

// What is made once so that all later programs compile or start sooner, and when it is made. Thread-safe.
class Shortcuts {
public:
    Shortcuts(sandbox::Runner& runner, Cache& cache, Progress& progress, std::stop_token stop);

    // They cost more than they save on a few programs. After this call, one is made only if an earlier
    // command wanted it too. Call it before any other.
    void put_off() { puts_off_ = true; }

    // An entry with header.gch, or nothing if the compiler must do without.
    std::optional<Cache::Entry> precompiled_header(const Language& language, const Installation& installed,
                                                   const std::vector<std::string>& flags);
    // Null for a language that has none.
    std::shared_ptr<const ClassArchive> class_archive(const Language& language,
                                                      const Installation& installed);

private:
    bool may_make(const std::string& digest);

    sandbox::Runner& runner_;
    Cache& cache_;
    Progress& progress_;
    std::stop_token stop_;
    bool puts_off_ = false;
    std::mutex put_off_mutex_;
    std::set<std::string> put_off_;
    std::mutex archives_mutex_;
    std::map<std::string, std::shared_ptr<const ClassArchive>> class_archives_;
};

}  // namespace judge::toolchain
