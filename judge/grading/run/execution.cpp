#include "judge/grading/run/execution.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include "judge/base/files/system_call.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/two_steps.hpp"
#include "judge/package/names.hpp"
#include "judge/sandbox/repeat.hpp"
#include "judge/toolchain/compile/tool_run.hpp"

namespace judge::grading {
namespace {

// The test's file takes the place of whatever the submission has in its way.
Descriptor create_test_file(const fs::path& directory, const fs::path& name) {
    for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
        if (fs::is_regular_file(directory / folder)) {
            fs::remove(directory / folder);
        }
    }
    fs::remove_all(directory / name);
    return create_file(directory / name, 0666);
}

void fill_directory(const fs::path& directory, const toolchain::Executable& program, const TestCase& test) {
    link_program(program, directory);
    if (!test.files.empty()) {
        for (const fs::path& file : list_files(test.files, is_hidden, package::most_package_files)) {
            copy_rest(open_file(test.files / file, O_RDONLY).get(), create_test_file(directory, file).get());
        }
    }
}

void require_plain_name(const Problem& problem, const std::string& name) {
    if (contains(name, "/") || name == "." || name == "..") {
        throw InputError({.code = "broken-package",
                          .message = fmt::format("\"{}\" cannot be a program's input or output file",
                                                 printable_line(name)),
                          .hint = "Use a name without folders, such as input.txt.",
                          .file = problem.directory});
    }
}

// Anywhere, since a first line can be megabytes long, and two editors can leave a file with both line ends.
bool has_crlf(int file) {
    constexpr Bytes step = kibibytes(64);
    const Bytes size = size_of(file);
    for (Bytes offset; offset < size; offset += step) {
        if (contains(read_range(file, offset, std::min(size, step + Bytes{1})), "\r\n")) {
            return true;
        }
    }
    return false;
}

// Storing a small output costs less than comparing it on the way.
Descriptor open_if_large(const fs::path& answer) {
    std::error_code missing;
    const Bytes size{fs::file_size(answer, missing)};
    return !missing && size >= kibibytes(256) ? try_open_at(AT_FDCWD, answer, O_RDONLY) : Descriptor();
}

std::string_view meaning_of(int signal) {
    switch (signal) {
        case SIGSEGV:
        case SIGBUS:
            return " (invalid memory access)";
        case SIGABRT:
            return " (aborted, as by a failed assertion or an uncaught exception)";
        case SIGFPE:
            return " (arithmetic error, such as a division by zero)";
        case SIGILL:
        case SIGTRAP:
            return " (illegal instruction, as from a missing return or a CPU feature that is not here)";
        default:
            return "";
    }
}

std::string describe_limit(sandbox::Limit limit, const sandbox::Outcome& outcome,
                           const sandbox::RunLimits& limits) {
    switch (limit) {
        case sandbox::Limit::cpu_time:
            return fmt::format("used more than {} of CPU time", to_text(limits.cpu_time));
        case sandbox::Limit::wall_time:
            return fmt::format("was still waiting after {}, having used {} of CPU time",
                               to_text(limits.wall_time), to_text(outcome.cpu_time));
        case sandbox::Limit::memory:
            return fmt::format("{} more than {} of memory",
                               outcome.peak_memory > limits.memory ? "used" : "asked for",
                               to_text(limits.memory));
        case sandbox::Limit::output:
            return fmt::format("wrote more than {}, counting stdout, stderr and files",
                               to_text(limits.output));
        case sandbox::Limit::processes:
            return fmt::format("ran more than {} processes", limits.processes);
        case sandbox::Limit::threads:
            break;
    }
    return fmt::format("ran more than {} threads", limits.threads);
}

}  // namespace

void link_program(const toolchain::Executable& program, const fs::path& directory) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(program.directory)) {
        if (entry.is_regular_file()) {
            // Safe to share with the cache: they are read-only, and no program can change a mode.
            link_file(entry, directory / entry.path().lexically_relative(program.directory));
        }
    }
}

Descriptor cleaned_test_file(const Descriptor& file) {
    const Bytes size = size_of(file.get());
    const std::string start = read_range(file.get(), {}, std::min(size, kibibytes(64)));
    if (has_bom_or_crlf(start) || (has_crlf(file.get()) && !looks_binary(start))) {
        Descriptor plain = memory_file();
        convert_to_plain_text([&] { return read_up_to(file.get(), kibibytes(64)); },
                              [&](std::string_view piece) { write_all(plain.get(), piece); });
        seek_to_start(plain.get());
        return plain;
    }
    return {};
}

Descriptor open_as_plain_text(const fs::path& path) {
    Descriptor file = open_file(path, O_RDONLY);
    Descriptor cleaned = cleaned_test_file(file);
    return cleaned ? std::move(cleaned) : std::move(file);
}

Descriptor open_test_file(const fs::path& path) {
    Descriptor file = open_as_plain_text(path);
    try {
        require_mark_on_wide_text(read_range(file.get(), {}, kibibytes(4)), path);
    } catch (const InputError& error) {
        throw JudgeError(error.diagnostic());  // it is no fault of the submission
    }
    return file;
}

Descriptor open_test_answer(const TestCase& test) {
    if (test.answer.empty()) {
        return memory_file();
    }
    return test.verbatim_answer ? open_file(test.answer, O_RDONLY) : open_test_file(test.answer);
}

Descriptor open_test_input(const TestCase& test) {
    return test.verbatim_input ? open_file(test.input, O_RDONLY) : open_test_file(test.input);
}

Descriptor open_left_file(const Descriptor& folder, const std::string& name) {
    Descriptor file = try_open_at(folder.get(), name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    // Any other reason is the machine's, and must not pass for a missing file.
    if (!file && errno != ENOENT && errno != ELOOP && errno != EACCES && errno != ENXIO) {
        throw_errno("open " + name);
    }
    struct stat status{};
    return file && ::fstat(file.get(), &status) == 0 && S_ISREG(status.st_mode) ? std::move(file)
                                                                                : Descriptor();
}

ProgramPlace::ProgramPlace(JudgeContext& context, const toolchain::Executable& program, const TestCase& test,
                           const sandbox::RunLimits& limits, bool may_write_files, bool needs_fresh_directory)
    : request(program.request(limits)) {
    request.writable = may_write_files;
    request.command.insert(request.command.end(), test.arguments.begin(), test.arguments.end());
    const bool is_out_of_reach = program.runtime.whole_paths && !context.runner.passable_scratch().empty();
    if (!may_write_files && !needs_fresh_directory && !is_out_of_reach && test.files.empty()) {
        return;
    }
    request.directory =
        directory_
            .emplace(toolchain::writable_directory(context.runner, context.cache.scratch(), program.runtime))
            .path();
    fill_directory(request.directory, program, test);
    // A write that fails for want of room could turn into any verdict.
    if (may_write_files && free_space(request.directory) < limits.output) {
        throw std::system_error(ENOSPC, std::generic_category(), "cannot make room for the program's files");
    }
}

sandbox::RunResult execute(JudgeContext& context, const toolchain::Executable& program, const TestCase& test,
                           const sandbox::RunLimits& limits, bool may_write_files,
                           const std::stop_token& stop, int likely_output) {
    const Descriptor input = test.input.empty() ? Descriptor() : open_test_input(test);
    return sandbox::repeat_if_killed([&] {
        ProgramPlace place(context, program, test, limits, may_write_files);
        place.request.input = input.get();
        place.request.likely_output = likely_output;
        return context.runner.run(place.request, stop);
    });
}

sandbox::RunLimits with_driver_processes(const Problem& problem, const toolchain::Executable& program,
                                         sandbox::RunLimits limits) {
    constexpr std::size_t processes_for_a_driver = 32;
    if (std::ranges::any_of(problem.forking_drivers,
                            [&](const std::string& name) { return fs::exists(program.directory / name); })) {
        limits.processes = std::max(limits.processes, processes_for_a_driver);
    }
    return limits;
}

SolutionRun execute_solution(const RunContext& solution, const TestCase& test) {
    const Problem& problem = solution.problem;
    const sandbox::RunLimits limits = with_driver_processes(problem, solution.program, solution.limits);
    if (problem.has_two_steps) {
        return {execute_two_steps(solution, test)};
    }
    if (problem.input_file.empty() && problem.output_file.empty()) {
        return {execute(solution.judge, solution.program, test, limits, problem.allow_file_writing,
                        solution.stop, open_if_large(test.answer).get())};
    }
    require_plain_name(problem, problem.input_file);
    require_plain_name(problem, problem.output_file);
    const Descriptor input = test.input.empty() ? memory_file() : open_test_input(test);
    return sandbox::repeat_if_killed([&] {
        ProgramPlace place(solution.judge, solution.program, test, limits,
                           problem.allow_file_writing || !problem.output_file.empty(), true);
        const fs::path directory = place.request.directory;
        if (problem.input_file.empty()) {
            place.request.input = input.get();
        } else {
            seek_to_start(input.get());
            copy_rest(input.get(), create_test_file(directory, problem.input_file).get());
        }
        SolutionRun run{solution.judge.runner.run(place.request, solution.stop)};
        if (!problem.output_file.empty()) {
            Descriptor file = open_left_file(open_file(directory, O_PATH | O_DIRECTORY), problem.output_file);
            run.lacks_output_file = !file;
            run.output = file ? std::move(file) : memory_file();
        }
        return run;
    });
}

std::string describe_failure(const sandbox::Outcome& outcome, const sandbox::RunLimits& limits) {
    if (outcome.exceeded) {
        return describe_limit(*outcome.exceeded, outcome, limits);
    }
    if (outcome.signal) {
        return fmt::format("was killed by {}{}", signal_name(*outcome.signal), meaning_of(*outcome.signal));
    }
    return fmt::format("exited with code {}", outcome.exit_code.value_or(0));
}

std::string last_errors(const sandbox::RunResult& run) {
    constexpr Bytes shown = kibibytes(1);
    const Bytes size = size_of(run.errors.get());
    if (size <= shown) {
        return read_range(run.errors.get(), {}, size);
    }
    // The JVM names an exception first, and follows it with up to 1,024 frames.
    const Bytes looked_at = std::min(size, kibibytes(256));
    const std::string end = read_range(run.errors.get(), Bytes{size.count - looked_at.count}, looked_at);
    const std::size_t cut = end.size() - std::min<std::size_t>(end.size(), shown.count);
    const std::size_t heading = end.rfind("Exception in thread ");
    const std::string start =
        heading < cut ? excerpt(end.substr(heading, end.find('\n', heading) - heading), Bytes{200}) + "\n"
                      : "";
    return start + "…" + end.substr(cut);
}

}  // namespace judge::grading
