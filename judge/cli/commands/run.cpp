#include "judge/cli/commands/run.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "judge/base/files/system_call.hpp"
#include "judge/base/text/terminal_filter.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/console.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/testing/missing_file.hpp"
#include "judge/cli/testing/submission.hpp"
#include "judge/grading/run/advice.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/sandbox/attached/attached_run.hpp"

namespace judge::cli {
namespace {

constexpr Bytes largest_run_input = mebibytes(1024);

// Where one of the program's streams goes: to one of ours, or into the JSON.
class Outlet {
public:
    Outlet(int fd, bool keeps) : fd_(fd), keeps_(keeps), is_terminal_(!keeps && ::isatty(fd) == 1) {}
    Outlet(const Outlet&) = delete;
    Outlet& operator=(const Outlet&) = delete;
    // Also after Ctrl-C, the terminal gets its colours back.
    ~Outlet() { end_line(); }

    void write(std::string_view piece) {
        was_used_ = true;
        is_in_line_ = !piece.ends_with('\n');
        if (keeps_) {
            kept_ += piece;
        } else {
            write_all(fd_, is_terminal_ ? filter_.pass(piece) : std::string(piece));
        }
    }

    // A file or a pipe for stdout gets exactly what the program wrote.
    void end_line() noexcept {
        if (!keeps_ && (is_terminal_ || fd_ == STDERR_FILENO)) {
            const std::string rest = filter_.finish() + (std::exchange(is_in_line_, false) ? "\n" : "");
            [[maybe_unused]] const ssize_t written = ::write(fd_, rest.data(), rest.size());
        }
    }

    const std::string& kept() const { return kept_; }
    bool was_used() const { return was_used_; }

private:
    int fd_;
    bool keeps_;
    bool is_terminal_;
    bool is_in_line_ = false;
    bool was_used_ = false;
    TerminalFilter filter_;
    std::string kept_;
};

struct stat status_of_stream(int fd) {
    struct stat status{};
    checked(::fstat(fd, &status), "examine a stream");
    return status;
}

bool stdout_is_stderr() {
    const struct stat output = status_of_stream(STDOUT_FILENO);
    const struct stat errors = status_of_stream(STDERR_FILENO);
    return output.st_dev == errors.st_dev && output.st_ino == errors.st_ino;
}

// A file is read as a test's input is, so that a run and a grading see the same.
Descriptor open_run_input(const std::string& name) {
    Descriptor given =
        name == "-" ? Descriptor(checked(::dup(STDIN_FILENO), "read stdin")) : open_input(name, "input file");
    const mode_t kind = status_of_stream(given.get()).st_mode;
    if (S_ISDIR(kind) || (S_ISREG(kind) && size_of(given.get()) > largest_run_input)) {
        throw InputError(
            {.code = "unreadable-file",
             .message = "the input is a directory, or is larger than " + to_text(largest_run_input),
             .hint = "Give one file, and send a larger one through a pipe."});
    }
    if (!S_ISREG(kind)) {
        return given;
    }
    const Descriptor rest = memory_file();
    copy_rest(given.get(), rest.get());
    return grading::open_test_file(fmt::format("/proc/self/fd/{}", rest.get()));
}

// The task's own input file here, as when the program is run by hand, unless another input is given.
std::string name_of_run_input(const RunArguments& arguments, const Problem& problem) {
    std::error_code missing;
    return arguments.input == "-" && S_ISCHR(status_of_stream(STDIN_FILENO).st_mode) &&
                   fs::is_regular_file(problem.input_file, missing)
               ? problem.input_file
               : arguments.input;
}

// A named file has to be whole before the program starts.
void provide_input_file(const Descriptor& input, const fs::path& path, const std::stop_token& stop) {
    constexpr int milliseconds_between_looks = 50;
    fs::remove_all(path);  // it may be a link to a file of the program, in the cache
    const Descriptor file = create_file(path, 0666);
    std::array<char, 65536> block{};
    for (Bytes size; size <= largest_run_input;) {
        if (stop.stop_requested()) {
            throw Cancelled{};
        }
        if (pollfd event{.fd = input.get(), .events = POLLIN, .revents = 0};
            ::poll(&event, 1, milliseconds_between_looks) <= 0) {
            continue;
        }
        const auto count = static_cast<std::size_t>(
            checked(retry_interrupted([&] { return ::read(input.get(), block.data(), block.size()); }),
                    "read the input"));
        if (count == 0) {
            return;
        }
        write_all(file.get(), std::string_view(block.data(), count));
        size += Bytes{count};
    }
    throw InputError({.code = "unreadable-file",
                      .message = "the input is larger than " + to_text(largest_run_input),
                      .hint = "Give a smaller one."});
}

// False if the program wrote none.
bool pass_output_file_on(const fs::path& directory, const Problem& problem, Outlet& output) {
    const Descriptor file =
        grading::open_left_file(open_file(directory, O_PATH | O_DIRECTORY), problem.output_file);
    if (file) {
        if (const std::string text = read_up_to(file.get(), problem.limits.output); !text.empty()) {
            output.write(text);
        }
    }
    return static_cast<bool>(file);
}

// The sandbox lets a program open a pipe again by such a name, but not a terminal.
bool opens_streams_by_name(const Program& program) {
    return std::ranges::any_of(program.files,
                               [](const auto& file) { return contains(file.second, "/dev/std"); });
}

struct RunReport {
    Verdict verdict = Verdict::accepted;
    std::string message{};
    sandbox::Outcome outcome{};
    std::string compile_log{};
    std::string advice{};  // on named files
};

Json run_json(const RunReport& report, const Outlet& output, const Outlet& errors) {
    const sandbox::Outcome& outcome = report.outcome;
    return {{"status", report.verdict == Verdict::accepted ? "ok" : code_of(report.verdict)},
            {"message", report.message + (report.advice.empty() ? "" : "; " + report.advice)},
            {"stdout", output.kept()},
            {"stderr", errors.kept()},
            {"exit_code", outcome.exit_code ? Json(*outcome.exit_code) : Json()},
            {"signal", outcome.signal ? Json(signal_name(*outcome.signal)) : Json()},
            {"cpu_seconds", outcome.cpu_time.count()},
            {"wall_seconds", outcome.wall_time.count()},
            {"memory_bytes", outcome.peak_memory.count},
            {"compile_log", report.compile_log}};
}

std::string_view option_that_raises(Verdict verdict) {
    switch (verdict) {
        case Verdict::time_limit_exceeded:
            return " (see --time-limit)";
        case Verdict::memory_limit_exceeded:
            return " (see --memory-limit)";
        case Verdict::output_limit_exceeded:
            return " (see --output-limit)";
        default:
            return "";
    }
}

std::string run_summary(const RunReport& report) {
    std::string usage = fmt::format(
        "{:.3f} s of CPU time, {:.1f} MiB of memory", report.outcome.cpu_time.count(),
        static_cast<double>(report.outcome.peak_memory.count) / static_cast<double>(mebibytes(1).count));
    if (report.verdict == Verdict::accepted) {
        return "Finished: " + usage;
    }
    return fmt::format("{} ({}): {}{}{}", name_of(report.verdict), code_of(report.verdict), report.message,
                       option_that_raises(report.verdict),
                       report.verdict == Verdict::compile_error ? "" : "\nUsed " + usage);
}

struct RunStreams {
    const Descriptor& input;
    Outlet& output;
    Outlet* errors;  // null where they travel with the output
};

void run_built(const Invocation& invocation, Machine& machine, const Problem& problem, const Program& program,
               const toolchain::Executable& executable, const RunStreams& streams, RunReport& report) {
    sandbox::RunLimits limits = grading::run_limits_for(problem.limits);
    limits.cpu_time = problem.limits.time;
    const bool reads_file = !problem.input_file.empty();
    const bool writes_file = !problem.output_file.empty();
    const grading::ProgramPlace place(machine.context, executable, {}, limits, writes_file, reads_file);
    const fs::path directory = place.request.directory;
    const bool is_typed = ::isatty(streams.input.get()) == 1;
    const Descriptor no_input = memory_file();
    sandbox::Attachment attachment{.input = (reads_file ? no_input : streams.input).get(),
                                   .as_terminal = is_typed && !reads_file && !opens_streams_by_name(program),
                                   .on_output = [&](std::string_view piece) { streams.output.write(piece); }};
    if (streams.errors != nullptr) {
        attachment.on_errors = [&](std::string_view piece) { streams.errors->write(piece); };
    }
    invocation.console.print("");  // erases the line of progress
    if (is_typed) {
        invocation.console.note("Type the input. Ctrl-D ends it, and Ctrl-C stops the program.");
    }
    if (reads_file) {
        provide_input_file(streams.input, directory / problem.input_file, invocation.stop);
    }
    report.outcome = machine.pool.run_attached(place.request, attachment, invocation.stop);
    const bool succeeded = report.outcome.succeeded();
    report.verdict = succeeded ? Verdict::accepted : grading::verdict_of_failure(report.outcome);
    report.message = "the program " + grading::describe_failure(report.outcome, limits);
    if (writes_file && !pass_output_file_on(directory, problem, streams.output)) {
        report.advice = "it did not write " + problem.output_file;
    }
    if (const std::optional<MissingFile> missing = find_missing_file(problem, program);
        missing && (missing->loses_stdin || !succeeded || !streams.output.was_used())) {
        report.advice = missing->advice;
    }
}

}  // namespace

ExitCode run_source(const Invocation& invocation, const RunArguments& arguments) {
    Console& console = invocation.console;
    Problem problem;
    problem.limits.time = Seconds(arguments.time_limit_seconds);
    problem.limits.memory = mebibytes(arguments.memory_limit_mebibytes);
    problem.limits.output = mebibytes(arguments.output_limit_mebibytes);
    apply_overrides(problem, arguments.files);
    const Program program =
        read_submission(arguments.source, arguments.language, arguments.defines, problem.limits.code);
    const Descriptor input = open_run_input(name_of_run_input(arguments, problem));

    Machine machine(invocation);
    const toolchain::Build build = machine.context.compiler.build(program, problem.limits);
    RunReport report{.compile_log = build.compilation.log};
    const bool as_json = console.wants_json();
    if (!as_json && !trimmed(report.compile_log).empty()) {
        console.note(trimmed(report.compile_log));
    }
    // Where both lead to one place, they travel together and keep their order.
    const bool is_joined = !as_json && stdout_is_stderr();
    Outlet output(is_joined ? STDERR_FILENO : STDOUT_FILENO, as_json);
    Outlet errors(STDERR_FILENO, as_json);
    if (build.executable) {
        const RunStreams streams{.input = input, .output = output, .errors = is_joined ? nullptr : &errors};
        run_built(invocation, machine, problem, program, *build.executable, streams, report);
    } else {
        report.verdict = Verdict::compile_error;
        report.message = grading::advise_on_compilation(machine.context, problem, program, build.compilation);
    }
    output.end_line();
    errors.end_line();
    if (as_json) {
        console.print_json(run_json(report, output, errors));
    } else {
        console.note((report.advice.empty() ? "" : "Note: " + report.advice + "\n") + run_summary(report));
    }
    return exit_code_of(report.verdict);
}

}  // namespace judge::cli
