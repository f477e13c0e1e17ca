#pragma once

#include <optional>

#include "judge/base/progress.hpp"
#include "judge/toolchain/cache/cache.hpp"
#include "judge/toolchain/compile/installation.hpp"

namespace judge::toolchain {

// The classes of javac and the usual ones of the library, in the form that the JVM maps instead of loading
// them ("class data sharing"). No submission takes part in making it, and none can write to it.
class ClassArchive {
public:
    // Makes it if the cache lacks it and `may_make` holds. A failure only leaves it empty.
    ClassArchive(const Installation& installed, bool may_make, sandbox::Runner& runner, Cache& cache,
                 Progress& progress, const std::stop_token& stop);

    // Changes the request only if it starts the `java` that made the archive, or the `javac` beside that.
    void offer_to(sandbox::RunRequest& request) const;

private:
    fs::path java_;
    std::optional<Cache::Entry> entry_;
    std::optional<TemporaryDirectory>
        within_reach_;  // for a program that cannot follow a path into the cache
    fs::path file_;
    std::string version_;  // of the file when it was found whole, or empty if there is none
};

}  // namespace judge::toolchain
