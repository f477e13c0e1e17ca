#include "judge/cli/machine.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <spdlog/spdlog.h>

#include <charconv>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/environment.hpp"
#include "judge/cli/console.hpp"
#include "judge/package/archive/archive.hpp"
#include "judge/package/reader.hpp"

namespace judge::cli {
namespace {

bool could_be_made(fs::path directory) {
    while (::access(directory.c_str(), F_OK) != 0 && directory.has_relative_path()) {
        directory = directory.parent_path();
    }
    return ::access(directory.c_str(), W_OK | X_OK) == 0;
}

// For a user without a home. Anyone can take a name in /tmp, so we check that it is ours alone.
fs::path private_temporary_cache() {
    fs::path directory = fmt::format("/tmp/judge-cache-{}", ::geteuid());
    ::mkdir(directory.c_str(), 0700);
    struct stat status{};
    if (::lstat(directory.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) ||
        status.st_uid != ::geteuid() || (status.st_mode & 077U) != 0) {
        throw JudgeError({.code = "no-cache",
                          .message = "there is nowhere to keep the cache",
                          .hint = "Set JUDGE_CACHE_DIR to a directory that you can write to."});
    }
    return directory;
}

Bytes cache_capacity() {
    const std::string text = environment_variable("JUDGE_CACHE_MIB").value_or("2048");
    std::uint32_t count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc() || end != text.data() + text.size()) {
        throw InputError({.code = "bad-environment",
                          .message = fmt::format("JUDGE_CACHE_MIB: \"{}\" is not a whole number", text),
                          .hint = "Give the size in MiB, with no unit."});
    }
    return mebibytes(count);
}

sandbox::PoolOptions pool_options(const Invocation& invocation, const fs::path& scratch) {
    const std::size_t cores = sandbox::available_cores();
    if (invocation.jobs > cores) {
        spdlog::warn("using {} jobs, one a core, since more would distort the times", cores);
    }
    return {.helper = sandbox_helper_path(),
            .scratch = scratch,
            .slots = invocation.jobs == 0 ? cores : std::min(invocation.jobs, cores),
            .wanted = sandbox::all_layers_but(environment_variable("JUDGE_DISABLE").value_or(""))};
}

toolchain::Cache::Entry unpacked(const Invocation& invocation, toolchain::Cache& cache,
                                 const fs::path& archive) {
    open_input(archive, "archive");
    const std::string digest = sha256_of_file(archive);
    const auto unpack = [&](const fs::path& directory) {
        invocation.console.show("Unpacking", 0, 0);
        package::unpack_archive(archive, directory, {.needs_package = false}, invocation.stop);
        if (sha256_of_file(archive) != digest) {
            package::refuse_archive(archive, "the archive changed while it was read", "Try again.");
        }
        return true;
    };
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `unpack` stores or throws
    return *cache.find_or_make("archive", digest, unpack, invocation.stop);
}

}  // namespace

fs::path cache_directory() {
    if (const std::optional<std::string> chosen = environment_variable("JUDGE_CACHE_DIR")) {
        return *chosen;
    }
    for (const auto& [variable, rest] : {std::pair{"XDG_CACHE_HOME", "judge"}, {"HOME", ".cache/judge"}}) {
        const fs::path base = environment_variable(variable).value_or("");
        if (base.is_absolute() && could_be_made(base / rest)) {
            return base / rest;
        }
    }
    return private_temporary_cache();
}

toolchain::Cache open_cache() {
    const fs::path directory = cache_directory();
    try {
        sandbox::require_hidden(directory);
        return {directory, cache_capacity()};
    } catch (const std::system_error& error) {
        throw JudgeError(
            {.code = "no-cache",
             .message = "cannot use this directory for the cache: " + error.code().message(),
             .hint = "Set JUDGE_CACHE_DIR to a directory that you can write to, on a disk with room.",
             .file = directory});
    }
}

Problem load_problem(const Invocation& invocation, const std::string& name) {
    if (package::is_archive(name)) {
        sandbox::require_hidden(fs::canonical(name));
        toolchain::Cache cache = open_cache();
        const auto entry = std::make_shared<toolchain::Cache::Entry>(unpacked(invocation, cache, name));
        invocation.console.show_path_as(package::unpacked_root(entry->path), name);
        Problem problem = package::read_unpacked_package_or_tests(name, entry->path);
        problem.unpacked = entry;
        return problem;
    }
    Problem problem = package::find_problem(name, bundled_data_directory() / "problems");
    sandbox::require_hidden(problem.directory);
    return problem;
}

Machine::Machine(const Invocation& invocation)
    : cache(open_cache()),
      pool(pool_options(invocation, cache.scratch())),
      context(pool, cache, invocation.console, invocation.stop) {}

StartingMachine start_machine(const Invocation& invocation) {
    return std::async(std::launch::async, [&] { return std::make_unique<Machine>(invocation); });
}

}  // namespace judge::cli
