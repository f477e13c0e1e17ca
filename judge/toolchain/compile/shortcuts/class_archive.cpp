#include "judge/toolchain/compile/shortcuts/class_archive.hpp"

#include <fcntl.h>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "judge/base/codecs/sha256.hpp"
#include "judge/toolchain/cache/file_facts.hpp"
#include "judge/toolchain/compile/shortcuts/java_warm_up.hpp"
#include "judge/toolchain/compile/tool_run.hpp"

namespace judge::toolchain {
namespace {

constexpr const char* archive_file = "classes.jsa";
constexpr const char* archive_hash_file = "sha256";
constexpr Bytes room_for_archive = mebibytes(128);
// A smaller cache would soon evict the archive, which takes seconds to make.
constexpr Bytes least_cache_for_archive = mebibytes(256);

// The first command compiles and runs the warm-up in one JVM, and lists the classes that this loads.
constexpr const char* archive_script = R"(
set -- "$0" -Xmx256m -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1
"$@" -XX:DumpLoadedClassList=classes.txt WarmUp.java >/dev/null &&
    exec "$@" -Xshare:dump -XX:SharedClassListFile=classes.txt -XX:SharedArchiveFile=classes.jsa
)";

std::vector<std::string> flags_for_archive(const fs::path& file) {
    return {"-XX:SharedArchiveFile=" + file.native(),
            // The JVM does without an archive that does not fit, but would say so on stdout.
            "-Xlog:cds*=off,class+path=off",
            // Moving it to a random address would cost more than it saves, and make all of it resident.
            "-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UnlockDiagnosticVMOptions",
            "-XX:ArchiveRelocationMode=0"};
}

// Empty if it is missing. Not by its inode, so that an archive in an image's cache serves its containers.
std::string size_and_time_of(const fs::path& file) {
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(file, missing);
    const fs::file_time_type time = fs::last_write_time(file, missing);
    return missing ? "" : fmt::format("{} {}", size, time.time_since_epoch().count());
}

// The JVM refuses an archive that is not for it, but crashes on a damaged one.
bool is_whole_archive(Cache& cache, const Cache::Entry& entry) {
    return entry.made_now ||
           RememberingHasher{cache}(entry.path / archive_file) == read_file(entry.path / archive_hash_file);
}

std::string digest_of_jvm(const fs::path& java) {
    Digest digest;
    for (const fs::path& file : {java, java.parent_path().parent_path() / "lib/modules"}) {
        digest.add(file.native()).add(size_and_time_of(file));
    }
    return digest.add(archive_script).add(java_warm_up).hex();
}

}  // namespace

ClassArchive::ClassArchive(const Installation& installed, bool may_make, sandbox::Runner& runner,
                           Cache& cache, Progress& progress, const std::stop_token& stop) {
    const auto make = [&](const fs::path& entry) {
        if (!may_make || free_space(cache.root()) < room_for_archive) {
            return false;
        }
        progress.show("Archiving Java's usual classes, once", 0, 0);
        const ToolRun run(
            runner, cache.scratch(),
            {.command = {"/bin/sh", "-c", archive_script, java_},
             .directory = {},
             .limits = tool_limits(Seconds(120), mebibytes(2048), room_for_archive),
             .runtime = installed.compilers_runtime},
            [](const fs::path& directory) { write_file(directory / "WarmUp.java", java_warm_up); }, stop);
        if (!run.outcome().succeeded()) {
            throw std::runtime_error(run.log());
        }
        run.collect(archive_file, entry / archive_file, read_only_mode);
        write_file(entry / archive_hash_file, sha256_of_file(entry / archive_file));
        return true;
    };
    try {
        java_ = fs::canonical(installed.run.front());
        if (java_.filename() == "java" && cache.capacity() >= least_cache_for_archive) {
            entry_ = cache.find_or_make("classes", digest_of_jvm(java_), make, stop);
        }
        if (entry_ && !is_whole_archive(cache, *entry_)) {
            cache.discard(std::move(*entry_));
            entry_.reset();
        }
        if (!entry_) {
            return;
        }
        fs::path file = entry_->path / archive_file;
        if (const fs::path passable = runner.passable_scratch(); !passable.empty()) {
            const fs::path folder = within_reach_.emplace(passable, "classes-").path();
            fs::permissions(folder, fs::perms::group_exec | fs::perms::others_exec, fs::perm_options::add);
            // A link would count as a change, and have the archive hashed again.
            copy_rest(open_file(file, O_RDONLY).get(),
                      create_file(folder / archive_file, read_only_mode).get());
            file = folder / archive_file;
        }
        // The JVM would take it for two paths, and refuse to start if it is more.
        if (file.native().find(':') == std::string::npos) {
            file_ = file;
            version_ = size_and_time_of(file);
        }
    } catch (const std::exception& error) {
        spdlog::debug("doing without an archive of classes: {}", error.what());
    }
}

void ClassArchive::offer_to(sandbox::RunRequest& request) const {
    std::error_code missing;
    const fs::path tool = fs::canonical(request.command.front(), missing);
    const bool is_compiler = tool == java_.parent_path() / "javac";
    if (version_.empty() || (tool != java_ && !is_compiler) || size_and_time_of(file_) != version_) {
        return;
    }
    std::vector<std::string> flags = flags_for_archive(file_);
    for (std::string& flag : flags) {
        flag.insert(0, is_compiler ? "-J" : "");
    }
    request.command.insert(request.command.begin() + 1, flags.begin(), flags.end());
    request.runtime.readable_paths.push_back(file_);
}

}  // namespace judge::toolchain
