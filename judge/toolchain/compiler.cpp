#include "judge/toolchain/compiler.hpp"

#include <unistd.h>

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <chrono>

#include "judge/base/diagnostic.hpp"
#include "judge/base/sha256.hpp"
#include "judge/base/text.hpp"
#include "judge/toolchain/compile_failure.hpp"
#include "judge/toolchain/source.hpp"
#include "judge/toolchain/tool_run.hpp"

namespace judge::toolchain {
namespace {

constexpr Bytes compiler_output_limit = mebibytes(1024);  // an initialised array is written twice
constexpr Bytes room_for_header = mebibytes(300);
// Hidden names, which no submitted file can have.
constexpr const char* program_file = ".program";
constexpr const char* header_folder = ".precompiled";

// The user's PATH is not searched: the sandbox could not read what it finds.
std::optional<std::string> find_tool(const std::string& name) {
    for (const std::string& directory : split(sandbox::search_path, ":")) {
        if (std::string path = fs::path(directory) / name; ::access(path.c_str(), X_OK) == 0) {
            return path;
        }
    }
    return std::nullopt;
}

void append(std::vector<std::string>& words, const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
}

void write_sources(const Program& program, const fs::path& directory) {
    for (const auto& [name, content] : program.files) {
        write_file(directory / name, content);
    }
}

bool mentions(const Program& program, std::string_view header) {
    return !header.empty() && std::ranges::any_of(program.files, [&](const auto& file) {
        return contains(file.second, header);
    });
}

}  // namespace

Compiler::Compiler(sandbox::Runner& runner, Cache& cache, Progress& progress, std::stop_token stop)
    : runner_(runner), cache_(cache), progress_(progress), stop_(std::move(stop)) {}

const Installation& Compiler::installation(const Language& language) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = installations_.find(language.id); known != installations_.end()) {
        return known->second;
    }
    const auto missing = [&](std::string_view how) {
        return JudgeError(
            {.code = "missing-compiler",
             .message = fmt::format("the compiler {} {}", language.compiler, how),
             .hint = fmt::format("Install it: sudo apt-get install {}", language.debian_package)});
    };
    const std::optional<std::string> path = find_tool(language.compiler);
    if (!path) {
        throw missing(fmt::format("is not in {}", sandbox::search_path));
    }
    const sandbox::RunRequest request{.command = {*path, "--version"},
                                      .directory = {},
                                      .limits = tool_limits(Seconds(10), mebibytes(256), mebibytes(1))};
    const ToolRun run(runner_, cache_.scratch(), request, [](const fs::path&) {}, stop_);
    if (!run.outcome().succeeded() || run.log().empty()) {
        throw missing("does not run in the sandbox: " + std::string(trimmed(run.log())));
    }
    Installation found{.path = *path,
                       .version = std::string(lines_of(run.log()).front()),
                       .digest = {},
                       .quick_flags = language.quick_flags};
    if (is_x86_64 && find_tool("ld.gold")) {
        found.quick_flags.emplace_back("-fuse-ld=gold");  // links statically in half the time
    }
    found.digest =
        Digest()
            .add(found.version)
            .add(std::to_string(fs::last_write_time(*path).time_since_epoch().count()))
            .add(fmt::format("{} {} {}", language.compile_flags, found.quick_flags, language.tolerant_flags))
            .hex();
    return installations_[language.id] = std::move(found);
}

// Offered on the include path and never forced in, so that GCC uses it only where the result is the same.
std::optional<Cache::Entry> Compiler::precompiled_header(const Language& language) {
    if (cache_.capacity() < room_for_header) {
        return std::nullopt;
    }
    const Installation& installed = installation(language);
    const std::string plain = fmt::format("#include <{}>\n", language.precompiled_header);
    const std::string warm = plain + language.header_warm_up;
    const auto make = [&](const fs::path& entry) {
        if (free_space(cache_.root()) < room_for_header) {
            return false;
        }
        progress_.show(fmt::format("Precompiling <{}>, once", language.precompiled_header), 0, 0);
        sandbox::RunRequest request{.command = {installed.path},
                                    .directory = {},
                                    .limits = tool_limits(Seconds(300), mebibytes(2048), mebibytes(1024))};
        append(request.command, language.compile_flags);
        append(request.command, {"-x", "c++-header", "-c", "header.h", "-o", "header.gch"});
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
    try {
        return cache_.find_or_make("header", Digest().add(installed.digest).add(warm).hex(), make, stop_);
    } catch (const std::exception& error) {
        spdlog::warn("compiling without a precompiled header: {}", error.what());
        return std::nullopt;
    }
}

Compilation Compiler::compile(const Program& program, const Limits& limits, const fs::path& destination,
                              Manner manner) {
    const Language& language = language_named(program.language);
    const Installation& installed = installation(language);
    const std::optional<Cache::Entry> header =
        manner == Manner::quick && mentions(program, language.precompiled_header)
            ? precompiled_header(language)
            : std::nullopt;

    sandbox::RunRequest request{
        .command = {installed.path, "-o", program_file, "-isystem", header_folder, "-idirafter", "."},
        .directory = {},
        .limits = tool_limits(limits.compile_time, limits.compile_memory, compiler_output_limit)};
    append(request.command, language.compile_flags);
    append(request.command, manner == Manner::quick ? installed.quick_flags : language.tolerant_flags);
    for (const auto& [name, content] : program.files) {
        if (language_of(name) == &language) {
            // Or it would be read as an option, or as a file of options.
            request.command.push_back(name.starts_with('-') || name.starts_with('@') ? "./" + name : name);
        }
    }

    progress_.show("Compiling " + program.name, 0, 0);
    const auto prepare = [&](const fs::path& directory) {
        write_sources(program, directory);
        if (header) {
            // GCC falls back on the file beside the precompiled one when that does not fit.
            const fs::path offered = directory / header_folder / language.precompiled_header;
            write_file(offered, fmt::format("#include_next <{}>\n", language.precompiled_header));
            link_file(header->path / "header.gch", offered.native() + ".gch");
        }
    };
    const ToolRun run(runner_, cache_.scratch(), request, prepare, stop_);
    if (run.outcome().succeeded()) {
        write_sources(program, destination / "run");
        run.collect(program_file, destination / "run" / program_file, executable_mode);
        write_file(destination / "log", run.log());
        return {.ok = true, .log = run.log()};
    }
    if (manner == Manner::quick && !run.outcome().exceeded && may_come_from_shortcuts(run.log())) {
        return compile(program, limits, destination, Manner::tolerant);
    }
    return {.log = run.log(),
            .failure = explain_compile_failure(program, run.log(), run.outcome(), request.limits)};
}

Build Compiler::build(const Program& program, const Limits& limits) {
    Build build;
    Compilation& compilation = build.compilation;
    if (program.over_size_limit) {
        compilation.failure = "the source exceeds the size limit of " + to_text(limits.code);
        return build;
    }
    const auto start = std::chrono::steady_clock::now();
    // The limits count because a build that passed looser ones might fail these.
    const std::string digest = Digest()
                                   .add(installation(language_named(program.language)).digest)
                                   .add(digest_of(program))
                                   .add(program.is_directory ? "directory" : "file")
                                   .add(to_text(limits.compile_time) + to_text(limits.compile_memory))
                                   .hex();
    std::optional<Cache::Entry> entry = cache_.find_or_make(
        "build", digest,
        [&](const fs::path& directory) {
            return (compilation = compile(program, limits, directory, Manner::quick)).ok;
        },
        stop_);
    if (entry && !entry->made_now) {
        compilation = {.ok = true, .cached = true, .log = read_file(entry->path / "log")};
    }
    if (entry) {
        const fs::path directory = entry->path / "run";
        build.executable = Executable{.directory = directory,
                                      .command = {std::string("./") + program_file},
                                      .digest = digest,
                                      .entry = std::move(*entry)};
    }
    compilation.log = with_own_name(program, compilation.log);
    compilation.failure = with_own_name(program, compilation.failure);
    compilation.wall_time = std::chrono::steady_clock::now() - start;
    return build;
}

}  // namespace judge::toolchain
