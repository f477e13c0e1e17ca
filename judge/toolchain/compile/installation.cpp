#include "judge/toolchain/compile/installation.hpp"

#include <glob.h>
#include <unistd.h>

#include <fmt/ranges.h>

#include <memory>
#include <span>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/toolchain/cache/file_facts.hpp"
#include "judge/toolchain/compile/tool_run.hpp"

namespace judge::toolchain {
namespace {

[[noreturn]] void refuse_as_missing(const Language& language, const std::string& tool, std::string_view how) {
    throw JudgeError({.code = "missing-compiler",
                      .message = fmt::format("the compiler {} {}", tool, how),
                      .hint = language.debian_package.empty()
                                  ? "Install it in /usr/local/bin."
                                  : "Install it: sudo apt-get install " + language.debian_package});
}

std::string required_tool(const Language& language, const std::string& name) {
    std::optional<std::string> path = find_tool(name);
    if (!path) {
        refuse_as_missing(language, name, fmt::format("is not in {}", sandbox::search_path));
    }
    return std::move(*path);
}

std::vector<std::string> command_given(const std::string& compiler, const Language& language,
                                       std::vector<std::string> words) {
    if (!words.empty()) {
        words.front() = required_tool(language, words.front());
    }
    words.push_back(compiler);
    return words;
}

std::vector<std::string> matching_paths(const std::vector<std::string>& patterns) {
    std::vector<std::string> paths;
    for (const std::string& pattern : patterns) {
        glob_t found{};
        const std::unique_ptr<glob_t, void (*)(glob_t*)> owner(&found, ::globfree);
        if (::glob(pattern.c_str(), 0, nullptr, &found) == 0) {  // NOLINT(concurrency-mt-unsafe): only with ~
            paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
        }
    }
    return paths;
}

void add_flags(const Language& language, Installation& found) {
    for (const auto& flags : {language.flags, language.common_flags,
                              is_x86_64 ? language.x86_64_flags : std::vector<std::string>()}) {
        found.compiler.insert(found.compiler.end(), flags.begin(), flags.end());
    }
    if (!language.gcc_shortcuts) {
        return;
    }
    found.quick_flags = {"-static", "-s"};  // a static program starts sooner on every test
    if (is_x86_64) {
        found.tolerant_flags = {"-mcmodel=medium"};
    }
    if (is_x86_64 && find_tool("ld.gold")) {
        found.quick_flags.emplace_back("-fuse-ld=gold");  // links statically in half the time
    }
}

// A script, or a program from elsewhere, may pass the question on to one that changes without it.
bool is_systems_own(const fs::path& tool) {
    std::error_code missing;
    const fs::path real = fs::canonical(tool, missing);
    return (is_beneath(real, "/usr/bin") || is_beneath(real, "/usr/lib")) &&
           ::access(real.c_str(), R_OK) == 0 && read_file(real, Bytes{4}) == "\177ELF";
}

std::string version_of(const Language& language, const std::string& path, const sandbox::Runtime& runtime,
                       sandbox::Runner& runner, Cache& cache, const std::stop_token& stop) {
    sandbox::RunRequest request{.command = command_given(path, language, language.version_command),
                                .directory = {},
                                .limits = tool_limits(Seconds(10), mebibytes(256), mebibytes(1)),
                                .runtime = runtime};
    if (language.version_command.empty()) {
        request.command.insert(request.command.end(), language.version.begin(), language.version.end());
    }
    const auto ask = [&] {
        const ToolRun run(runner, cache.scratch(), request, [](const fs::path&) {}, stop);
        if (!run.outcome().succeeded() || trimmed(run.log()).empty()) {
            refuse_as_missing(language, language.compiler,
                              "does not run in the sandbox: " + std::string(trimmed(run.log())));
        }
        return std::string(lines_of(trimmed(run.log())).front());
    };
    if (!language.version_command.empty() || !is_systems_own(path)) {
        return ask();
    }
    // Installing or removing any program or library changes one of the last two.
    return remembered(cache,
                      fmt::format("version {} {} {} {}", request.command, runtime.environment,
                                  runtime.readable_paths, runner.isolation()),
                      {path, "/usr/bin", "/etc/ld.so.cache"}, ask);
}

}  // namespace

Installation find_installation(const Language& language, sandbox::Runner& runner, Cache& cache,
                               const std::stop_token& stop) {
    const std::string path = required_tool(language, language.compiler);
    Installation found;
    found.compiler = command_given(path, language, language.launcher);
    if (!language.prebuild.empty()) {
        found.prebuild = command_given(path, language, language.prebuild);
    }
    found.run = language.run;
    if (!found.run.front().starts_with("./")) {
        found.run.front() = required_tool(language, found.run.front());
    }
    found.runtime = language.runtime;
    found.runtime.readable_paths = matching_paths(language.runtime.readable_paths);
    found.runtime.shell_tools = language.id == script_language;
    found.runtime.whole_paths = !language.run.front().starts_with("./");
    found.compilers_runtime = {.readable_paths = found.runtime.readable_paths,
                               .environment = language.compile_environment,
                               .socket_pairs = true,
                               .whole_paths = !language.gcc_shortcuts,
                               .shell_tools = true,
                               .event_loop = language.runtime.event_loop,
                               .thread_priorities = language.runtime.thread_priorities,
                               .own_memory_map = language.runtime.own_memory_map};

    found.version = version_of(language, path, found.compilers_runtime, runner, cache, stop);
    add_flags(language, found);
    found.digest = Digest()
                       .add(found.version)
                       .add(std::to_string(fs::last_write_time(path).time_since_epoch().count()))
                       .add(fmt::format("{} {} {} {} {} {} {}", found.compiler, found.quick_flags,
                                        language.compile, found.run, language.extensions,
                                        found.runtime.environment, language.runtime_memory.count))
                       .add(fmt::format("{} {}", language.compile_environment, found.prebuild))
                       .hex();
    return found;
}

}  // namespace judge::toolchain
