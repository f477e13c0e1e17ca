#include "judge/cli/commands/run.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/files/system_call.hpp"
#include "judge/base/text/terminal_filter.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/console.hpp"
#include "judge/cli/machine.hpp"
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

private:
    int fd_;
    bool keeps_;
    bool is_terminal_;
    bool is_in_line_ = false;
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
};

Json run_json(const RunReport& report, const Outlet& output, const Outlet& errors) {
    const sandbox::Outcome& outcome = report.outcome;
    return {{"status", report.verdict == Verdict::accepted ? "ok" : code_of(report.verdict)},
            {"message", report.message},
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

}  // namespace

ExitCode run_source(const Invocation& invocation, const RunArguments& arguments) {
    Console& console = invocation.console;
    Problem problem;
    problem.limits.time = Seconds(arguments.time_limit_seconds);
    problem.limits.memory = mebibytes(arguments.memory_limit_mebibytes);
    problem.limits.output = mebibytes(arguments.output_limit_mebibytes);
    const Program program =
        read_submission(arguments.source, arguments.language, arguments.defines, problem.limits.code);
    const Descriptor input = open_run_input(arguments.input);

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
        sandbox::RunLimits limits = grading::run_limits_for(problem.limits);
        limits.cpu_time = problem.limits.time;
        const grading::ProgramPlace place(machine.context, *build.executable, {}, limits, false);
        const bool is_typed = ::isatty(input.get()) == 1;
        sandbox::Attachment attachment{.input = input.get(),
                                       .as_terminal = is_typed && !opens_streams_by_name(program),
                                       .on_output = [&](std::string_view piece) { output.write(piece); }};
        if (!is_joined) {
            attachment.on_errors = [&](std::string_view piece) { errors.write(piece); };
        }
        console.print("");  // erases the line of progress
        if (is_typed) {
            console.note("Type the input. Ctrl-D ends it, and Ctrl-C stops the program.");
        }
        report.outcome = machine.pool.run_attached(place.request, attachment, invocation.stop);
        report.verdict =
            report.outcome.succeeded() ? Verdict::accepted : grading::verdict_of_failure(report.outcome);
        report.message = "the program " + grading::describe_failure(report.outcome, limits);
    } else {
        report.verdict = Verdict::compile_error;
        report.message = grading::advise_on_compilation(machine.context, problem, program, build.compilation);
    }
    output.end_line();
    errors.end_line();
    if (as_json) {
        console.print_json(run_json(report, output, errors));
    } else {
        console.note(run_summary(report));
    }
    return exit_code_of(report.verdict);
}

}  // namespace judge::cli
