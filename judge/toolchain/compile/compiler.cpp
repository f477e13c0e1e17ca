#include "judge/toolchain/compile/compiler.hpp"

#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <csignal>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/toolchain/compile/compile_failure.hpp"
#include "judge/toolchain/compile/copying_ln.hpp"
#include "judge/toolchain/compile/loadable.hpp"
#include "judge/toolchain/compile/shortcuts/class_archive.hpp"
#include "judge/toolchain/compile/shortcuts/prebuilt_library.hpp"
#include "judge/toolchain/compile/tool_run.hpp"
#include "judge/toolchain/source/entry_point.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::toolchain {
namespace {

constexpr Bytes compiler_output_limit = mebibytes(1024);  // an initialised array is written twice
// Hidden names, which no submitted file can have.
constexpr const char* program_file = ".program";
constexpr const char* header_folder = ".precompiled";
constexpr const char* support_file = ".support.o";
constexpr const char* script_tools_folder = ".tools";

void append(std::vector<std::string>& words, const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
}

void write_sources(const Program& program, const fs::path& directory) {
    // A build script may change any of its files, and make others beside them.
    const bool is_script = program.language == script_language;
    for (const auto& [name, content] : program.files) {
        require_short_name(name);
        write_file(directory / name, content, is_script ? 0777 : read_only_mode);
        for (fs::path folder = fs::path(name).parent_path(); is_script && !folder.empty();
             folder = folder.parent_path()) {
            fs::permissions(directory / folder, fs::perms::all);
        }
    }
}

// Or it would be read as an option, or as a file of options.
std::string as_operand(const std::string& name) {
    return name.starts_with('-') || name.starts_with('@') ? "./" + name : name;
}

std::vector<std::string> command_for(const Program& program, const std::vector<std::string>& pattern) {
    std::vector<std::string> words;
    for (const std::string& word : pattern) {
        if (word == "{main}") {
            words.push_back(as_operand(entry_point_of(program)));
        } else if (word != "{sources}") {
            words.push_back(replace_all(word, "{program}", program_file));
        }
        for (const auto& [name, content] : program.files) {
            if (word == "{sources}" && is_compiled(program, name)) {
                words.push_back(as_operand(name));
            }
        }
    }
    return words;
}

std::vector<std::string> define_flags(const Program& program) {
    const Language& language = language_named(program.language);
    std::vector<std::string> flags;
    for (const std::string& definition : program.defines) {
        const std::size_t sign = definition.find('=');
        const std::string name = definition.substr(0, sign);
        const auto is_in_name = [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '_';
        };
        if (name.empty() || (name.front() >= '0' && name.front() <= '9') ||
            !std::ranges::all_of(name, is_in_name)) {
            throw InputError({.code = "bad-define",
                              .message = fmt::format("cannot define \"{}\"", definition),
                              .hint = "Write NAME or NAME=VALUE, as in --define LOCAL."});
        }
        const bool with_value = sign != std::string::npos && !language.define_with_value.empty();
        for (const std::string& word : with_value ? language.define_with_value : language.define) {
            flags.push_back(
                replace_all(replace_all(word, "{name}", name), "{value}", definition.substr(sign + 1)));
        }
    }
    return flags;
}

// Empty if it has one, or needs none.
std::string why_no_entry_point(const Program& program, const Language& language) {
    if (std::ranges::count(language.run, "{main}") + std::ranges::count(language.compile, "{main}") == 0) {
        return {};
    }
    const std::string entry = entry_point_of(program);
    if (language.main_class) {
        if (!entry.empty()) {
            return {};
        }
        return language.file_classes ? "the program has no main function"
                                     : "the program has no class with a static main method";
    }
    if (program.files.contains(entry)) {
        return {};
    }
    if (!entry.empty()) {
        return fmt::format("the entry point {} is not one of the program's files", entry);
    }
    return language.main_files.empty() ? "the program must be a single file"
                                       : fmt::format("cannot tell which file starts the program; name it {}",
                                                     language.main_files.back());
}

// A compiler's driver outlives a tool that is killed, and exits as it does for any error. Its words are only
// a reason to try again, as a source can print them too. GCC then passes on the tool's own exit status.
std::unique_ptr<ToolRun> run_compiler(
    const Language& language, sandbox::RunRequest request,
    const std::function<std::unique_ptr<ToolRun>(sandbox::RunRequest)>& start) {
    std::unique_ptr<ToolRun> run = start(request);
    if (run->outcome().succeeded() || run->outcome().exceeded || !tells_of_killed_tool(run->log())) {
        return run;
    }
    if (language.gcc_shortcuts) {
        std::erase(request.command, "-pipe");  // only the first tool of a pipe is wrapped
        append(request.command, {"-pass-exit-codes", "-wrapper", R"(/bin/sh,-c,"$0" "$@"; exit)"});
    }
    run.reset();
    run = start(request);
    if (language.gcc_shortcuts && !run->outcome().exceeded && run->outcome().exit_code == 128 + SIGKILL) {
        blame_outside_kill();
    }
    return run;
}

Compilation keep_result(const Program& program, const Installation& installed, const ToolRun& run,
                        const fs::path& destination) {
    const fs::path folder = destination / "run";
    if (program.language == script_language) {
        run.collect(".", folder, executable_mode);
        fs::remove_all(folder / script_tools_folder);
    } else {
        write_sources(program, folder);
        run.collect(program_file, folder / program_file, executable_mode);
    }
    if (installed.run.front() == "./{program}" && !is_loadable(folder / program_file, installed.runtime)) {
        return {.log = run.log(),
                .failure = "the compiler made something that is not a program that can start"};
    }
    write_file(destination / "log", run.log());
    return {.ok = true, .log = run.log()};
}

}  // namespace

Compiler::Compiler(sandbox::Runner& runner, Cache& cache, Progress& progress, std::stop_token stop)
    : runner_(runner),
      cache_(cache),
      progress_(progress),
      stop_(std::move(stop)),
      shortcuts_(runner, cache, progress, stop_) {}

const Installation& Compiler::installation(const Language& language) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = installations_.find(language.id); known != installations_.end()) {
        return known->second;
    }
    return installations_[language.id] = find_installation(language, runner_, cache_, stop_);
}

Cache::Entry Compiler::support_object(const Language& language, const Instrumentation& instrumentation) {
    const Installation& installed = installation(language);
    sandbox::RunRequest request{.command = installed.compiler,
                                .directory = {},
                                .limits = tool_limits(Seconds(60), mebibytes(1024), mebibytes(64))};
    const std::string source = lone_file_name(language);
    append(request.command, instrumentation.flags);
    append(request.command, {"-c", source, "-o", support_file});
    const auto make = [&](const fs::path& entry) {
        const ToolRun run(
            runner_, cache_.scratch(), request,
            [&](const fs::path& directory) { write_file(directory / source, instrumentation.support); },
            stop_);
        run.collect(support_file, entry / support_file, read_only_mode);
        spdlog::debug("compiled the instrumentation: {}", run.log());
        return run.outcome().succeeded();
    };
    const std::string digest = Digest()
                                   .add(installed.digest)
                                   .add(fmt::format("{}", instrumentation.flags))
                                   .add(instrumentation.support)
                                   .hex();
    std::optional<Cache::Entry> entry = cache_.find_or_make("support", digest, make, stop_);
    if (!entry) {
        throw JudgeError(
            {.code = "broken-compiler",
             .message = fmt::format("{} cannot compile the judge's instrumentation", language.compiler),
             .hint = "It needs GCC 12 or later; --verbose shows what the compiler says."});
    }
    return std::move(*entry);
}

Compilation Compiler::compile(const Program& program, const Limits& limits, const fs::path& destination,
                              Manner manner, const Instrumentation* instrumentation) {
    const Language& language = language_named(program.language);
    const Installation& installed = installation(language);
    const std::string no_entry = why_no_entry_point(program, language);
    // A Java compiler may have more to say than that.
    if (!no_entry.empty() && !language.main_class) {
        return {.failure = no_entry};
    }
    if (language.compile.empty()) {
        write_sources(program, destination / "run");
        write_file(destination / "log", "");
        return {.ok = true};
    }
    const Instrumentation added =
        instrumentation != nullptr ? *instrumentation : Instrumentation{.precompiles = true};
    const std::optional<Cache::Entry> header =
        manner == Manner::quick && added.precompiles && mentions(program, language.precompiled_header)
            ? shortcuts_.precompiled_header(language, installed, added.flags)
            : std::nullopt;

    sandbox::RunRequest request{
        .command = installed.compiler,
        .directory = {},
        .limits = tool_limits(limits.compile_time, limits.compile_memory, compiler_output_limit),
        .runtime = installed.compilers_runtime};
    append(request.command, manner == Manner::quick ? installed.quick_flags : installed.tolerant_flags);
    if (instrumentation != nullptr) {
        std::erase(request.command, "-static");
        std::erase(request.command, "-s");
    }
    append(request.command, added.flags);
    append(request.command, added.later_flags);
    append(request.command, define_flags(program));
    if (header) {
        append(request.command, {"-isystem", header_folder});
    }
    append(request.command, command_for(program, language.compile));
    std::optional<Cache::Entry> support;
    if (instrumentation != nullptr) {
        support = support_object(language, added);
        append(request.command, {"-x", "none", support_file});
    }
    if (const std::shared_ptr<const ClassArchive> archive = shortcuts_.class_archive(language, installed)) {
        archive->offer_to(request);
    }
    const PrebuiltLibrary library(language, installed, runner_, cache_, progress_, stop_);
    progress_.show("Compiling " + program.name, 0, 0);
    const auto prepare = [&](const fs::path& directory) {
        write_sources(program, directory);
        library.offer_in(directory);
        if (language.id == script_language) {
            write_file(directory / script_tools_folder / "ln", copying_ln, executable_mode);
        }
        if (support) {
            link_file(support->path / support_file, directory / support_file);
        }
        if (header) {
            // GCC falls back on the file beside the precompiled one when that does not fit.
            const fs::path offered = directory / header_folder / language.precompiled_header;
            write_file(offered, fmt::format("#include_next <{}>\n", language.precompiled_header));
            link_file(header->path / "header.gch", offered.native() + ".gch");
        }
    };
    const std::unique_ptr<ToolRun> last_run =
        run_compiler(language, request, [&](sandbox::RunRequest attempt) {
            return std::make_unique<ToolRun>(runner_, cache_.scratch(), std::move(attempt), prepare, stop_);
        });
    const ToolRun& run = *last_run;
    if (run.outcome().succeeded() && !no_entry.empty()) {
        return {.log = run.log(), .failure = no_entry};
    }
    if (run.outcome().succeeded()) {
        return keep_result(program, installed, run, destination);
    }
    if (language.gcc_shortcuts && manner == Manner::quick && !run.outcome().exceeded &&
        may_come_from_shortcuts(run.log())) {
        return compile(program, limits, destination, Manner::tolerant, instrumentation);
    }
    return {.log = run.log(),
            .failure = explain_compile_failure(program, run.log(), run.outcome(), request.limits)};
}

// Never from the cache, which would hide a compiler that has broken since.
void Compiler::require_working(const Language& language) {
    if (language.example.empty()) {
        return;
    }
    const TemporaryDirectory destination(cache_.scratch(), "example-");
    const Program example{.name = "a test program",
                          .language = language.id,
                          .files = {{lone_file_name(language, language.example), language.example}}};
    if (const Compilation result = compile(example, {}, destination.path(), Manner::quick, nullptr);
        !result.ok) {
        throw JudgeError({.code = "broken-compiler",
                          .message = fmt::format("{} cannot compile even a correct program: {}",
                                                 language.compiler, result.failure),
                          .hint = "Run `judge doctor`, and install the compiler again."});
    }
}

Compilation Compiler::compile_or_blame_machine(const Program& program, const Limits& limits,
                                               const fs::path& destination,
                                               const Instrumentation* instrumentation) {
    Compilation compilation;
    try {
        compilation = compile(program, limits, destination, Manner::quick, instrumentation);
    } catch (const std::system_error& error) {
        if (error.code() != std::errc::filename_too_long) {
            throw;
        }
        compilation.failure = "the name of a file, a class or a package is too long";
    }
    if (!compilation.ok) {
        require_working(language_named(program.language));
    }
    return compilation;
}

Build Compiler::build(const Program& program, const Limits& limits) {
    return build_as(program, limits, nullptr);
}

Build Compiler::build(Program program, const Limits& limits, const Instrumentation& instrumentation) {
    // They would undo the instrumentation's own level, and keep GCC from using the precompiled header.
    for (auto& [name, content] : program.files) {
        content = replace_all(content, "#pragma GCC optimize", "#pragma judge ignores");
    }
    return build_as(program, limits, &instrumentation);
}

Build Compiler::build_as(const Program& program, const Limits& limits,
                         const Instrumentation* instrumentation) {
    Build build;
    Compilation& compilation = build.compilation;
    if (program.over_size_limit) {
        compilation.failure = "the source exceeds the size limit of " + to_text(limits.code);
        return build;
    }
    const auto start = std::chrono::steady_clock::now();
    const Language& language = language_named(program.language);
    const Installation& installed = installation(language);
    // The limits count because a build that passed looser ones might fail these.
    Digest ingredients;
    ingredients.add(installed.digest)
        .add(program.entry_point)
        .add(digest_of(program))
        .add(program.is_directory ? "directory" : "file")
        .add(to_text(limits.compile_time) + to_text(limits.compile_memory));
    for (const std::string& flag : define_flags(program)) {
        ingredients.add(flag);
    }
    if (instrumentation != nullptr) {
        ingredients.add(fmt::format("{} {}", instrumentation->flags, instrumentation->later_flags))
            .add(instrumentation->support);
    }
    const std::string digest = ingredients.hex();
    std::optional<Cache::Entry> entry = cache_.find_or_make(
        "build", digest,
        [&](const fs::path& directory) {
            return (compilation = compile_or_blame_machine(program, limits, directory, instrumentation)).ok;
        },
        stop_);
    if (entry && !entry->made_now) {
        compilation = {.ok = true, .cached = true, .log = read_file(entry->path / "log")};
    }
    if (entry) {
        const fs::path directory = entry->path / "run";
        build.executable = Executable{.directory = directory,
                                      .command = command_for(program, installed.run),
                                      .runtime = installed.runtime,
                                      .runtime_memory = language.runtime_memory,
                                      .digest = digest,
                                      .entry = std::move(*entry),
                                      .class_archive = shortcuts_.class_archive(language, installed)};
        if (const fs::path name = fs::path(program.name).filename();
            !program.is_directory && !program.files.empty() && is_source(language, name)) {
            build.executable->own_names[lone_file_of(program)] = name;
        }
    }
    compilation.log = with_own_name(program, compilation.log);
    compilation.failure = with_own_name(program, compilation.failure);
    compilation.wall_time = std::chrono::steady_clock::now() - start;
    return build;
}

}  // namespace judge::toolchain
