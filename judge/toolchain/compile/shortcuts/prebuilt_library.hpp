#pragma once

#include <optional>

#include "judge/base/progress.hpp"
#include "judge/toolchain/cache/cache.hpp"
#include "judge/toolchain/compile/installation.hpp"

namespace judge::toolchain {

// What a language's `prebuild` made, such as Go's compiled standard library. No submission takes part in
// making it, and nothing that a compilation adds or replaces comes back.
class PrebuiltLibrary {
public:
    // Makes it if the cache lacks it. A failure only leaves it empty.
    PrebuiltLibrary(const Language& language, const Installation& installed, sandbox::Runner& runner,
                    Cache& cache, Progress& progress, const std::stop_token& stop);

    // As the folder .library, whose files are read-only and whose folders are the compilation's own.
    void offer_in(const fs::path& directory) const;

private:
    std::optional<Cache::Entry> entry_;
};

}  // namespace judge::toolchain
