#include "judge/toolchain/compile/shortcuts/shortcuts.hpp"

#include <spdlog/spdlog.h>

#include "judge/base/codecs/sha256.hpp"
#include "judge/toolchain/compile/shortcuts/class_archive.hpp"
#include "judge/toolchain/compile/shortcuts/cpp_warm_up.hpp"
#include "judge/toolchain/compile/tool_run.hpp"

namespace judge::toolchain {
namespace {

constexpr Bytes room_for_header = mebibytes(300);

}  // namespace

Shortcuts::Shortcuts(sandbox::Runner& runner, Cache& cache, Progress& progress, std::stop_token stop)
    : runner_(runner), cache_(cache), progress_(progress), stop_(std::move(stop)) {}

bool Shortcuts::may_make(const std::string& digest) {
    if (!puts_off_) {
        return true;
    }
    const std::scoped_lock lock(put_off_mutex_);
    if (cache_.leave_note("wanted", digest, stop_)) {
        put_off_.insert(digest);
    }
    return !put_off_.contains(digest);
}

// Offered on the include path and never forced in, so that GCC uses it only where the result is the same.
std::optional<Cache::Entry> Shortcuts::precompiled_header(const Language& language,
                                                          const Installation& installed,
                                                          const std::vector<std::string>& flags) {
    // A second header must not push out the first.
    if (cache_.capacity() < room_for_header + (flags.empty() ? Bytes{} : room_for_header)) {
        return std::nullopt;
    }
    const std::string plain = fmt::format("#include <{}>\n", language.precompiled_header);
    const std::string warm = plain + cpp_warm_up;
    const auto make = [&](const fs::path& entry) {
        if (free_space(cache_.root()) < room_for_header) {
            return false;
        }
        progress_.show(fmt::format("Precompiling <{}>, once", language.precompiled_header), 0, 0);
        sandbox::RunRequest request{.command = installed.compiler,
                                    .directory = {},
                                    .limits = tool_limits(Seconds(300), mebibytes(2048), mebibytes(1024))};
        std::vector<std::string>& command = request.command;
        command.insert(command.end(), flags.begin(), flags.end());
        command.insert(command.end(), {"-x", "c++-header", "-c", "header.h", "-o", "header.gch"});
        std::string log;
        // Another version of the library may not take the warm-up.
        for (const std::string& source : {warm, plain}) {
            const ToolRun run(
                runner_, cache_.scratch(), request,
                [&](const fs::path& directory) { write_file(directory / "header.h", source); }, stop_);
            if (run.outcome().succeeded()) {
                run.collect("header.gch", entry / "header.gch", read_only_mode);
                return true;
            }
            log = run.log();
            spdlog::debug("could not precompile: {}", log);
        }
        throw std::runtime_error(log);
    };
    Digest digest;
    digest.add(installed.digest).add(warm);
    for (const std::string& flag : flags) {
        digest.add(flag);
    }
    try {
        return may_make(digest.hex()) ? cache_.find_or_make("header", digest.hex(), make, stop_)
                                      : cache_.find("header", digest.hex());
    } catch (const std::exception& error) {
        spdlog::warn("compiling without a precompiled header: {}", error.what());
        return std::nullopt;
    }
}

std::shared_ptr<const ClassArchive> Shortcuts::class_archive(const Language& language,
                                                             const Installation& installed) {
    if (!language.class_archive) {
        return nullptr;
    }
    const std::scoped_lock lock(archives_mutex_);
    std::shared_ptr<const ClassArchive>& archive = class_archives_[language.id];
    if (!archive) {
        archive = std::make_shared<ClassArchive>(installed, may_make(installed.digest), runner_, cache_,
                                                 progress_, stop_);
    }
    return archive;
}

}  // namespace judge::toolchain
