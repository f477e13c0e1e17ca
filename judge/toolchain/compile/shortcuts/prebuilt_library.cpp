#include "judge/toolchain/compile/shortcuts/prebuilt_library.hpp"

#include <spdlog/spdlog.h>

#include "judge/toolchain/compile/tool_run.hpp"

namespace judge::toolchain {
namespace {

constexpr const char* library_folder = ".library";

void link_tree(const fs::path& from, const fs::path& to) {
    fs::create_directory(to);
    fs::permissions(to, fs::perms::all);
    for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
        if (entry.is_directory()) {
            link_tree(entry.path(), to / entry.path().filename());
        } else {
            link_file(entry.path(), to / entry.path().filename());
        }
    }
}

}  // namespace

PrebuiltLibrary::PrebuiltLibrary(const Language& language, const Installation& installed,
                                 sandbox::Runner& runner, Cache& cache, Progress& progress,
                                 const std::stop_token& stop) {
    if (installed.prebuild.empty()) {
        return;
    }
    const auto make = [&](const fs::path& entry) {
        progress.show("Building the library of " + language.name + ", once", 0, 0);
        const ToolRun run(
            runner, cache.scratch(),
            {.command = installed.prebuild,
             .directory = {},
             .limits = tool_limits(Seconds(300), mebibytes(2048), mebibytes(1024)),
             .runtime = installed.compilers_runtime},
            [](const fs::path&) {}, stop);
        if (!run.outcome().succeeded()) {
            spdlog::warn("compiling {} without a prebuilt library: {}", language.name, run.log());
            return false;
        }
        run.collect(library_folder, entry / library_folder, read_only_mode);
        return true;
    };
    entry_ = cache.find_or_make("library", installed.digest, make, stop);
}

void PrebuiltLibrary::offer_in(const fs::path& directory) const {
    if (entry_ && fs::exists(entry_->path / library_folder)) {
        link_tree(entry_->path / library_folder, directory / library_folder);
    }
}

}  // namespace judge::toolchain
