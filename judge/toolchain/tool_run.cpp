#include "judge/toolchain/tool_run.hpp"

#include <fcntl.h>

#include <algorithm>
#include <system_error>

#include "judge/base/text.hpp"
#include "judge/sandbox/repeat.hpp"

namespace judge::toolchain {
namespace {

constexpr Bytes longest_log = kibibytes(64);

// As in "a.cpp:3:14: error: …", where the source may have worded the rest of the log.
bool has_located(std::string_view log, std::string_view severity) {
    return std::ranges::any_of(lines_of(log), [&](std::string_view line) {
        const std::size_t place = line.find(severity);
        return place != std::string_view::npos && place > 0 && line[place - 1] >= '0' &&
               line[place - 1] <= '9';
    });
}

void blame_the_machine(std::string_view log, const sandbox::Outcome& outcome,
                       const sandbox::RunRequest& request) {
    if (has_located(log, ": error: ")) {
        return;
    }
    // The disk need not look full afterwards, since a compiler removes its half-written files.
    const bool short_of_room = free_space(request.directory) < request.limits.output;
    if ((short_of_room && (contains(log, "No space left on device") || contains(log, "[Bus error]"))) ||
        contains(log, ": Disk quota exceeded")) {
        throw std::system_error(ENOSPC, std::generic_category(), "cannot compile");
    }
    if (has_located(log, ": fatal error: ")) {
        return;
    }
    if (outcome.signal == SIGKILL || contains(log, "Killed signal terminated program") ||
        contains(log, "terminated with signal 9")) {
        throw JudgeError({.code = "compiler-killed",
                          .message = "the compiler was killed from outside the sandbox",
                          .hint = "Check whether the machine is out of memory, then try again."});
    }
    if (contains(log, "fatal error: cannot execute") || contains(log, "fatal error: cannot find")) {
        throw JudgeError(
            {.code = "broken-compiler",
             .message = "a part of the compiler does not start: " + std::string(lines_of(log).front()),
             .hint = "Run `judge doctor`, and install the compiler again."});
    }
}

}  // namespace

ToolRun::ToolRun(sandbox::Runner& runner, const fs::path& scratch, sandbox::RunRequest request,
                 const Prepare& prepare, const std::stop_token& stop) {
    const sandbox::RunResult result = sandbox::repeat_if_killed([&] {
        request.directory = directory_.emplace(writable_directory(runner, scratch, request.runtime)).path();
        request.writable = true;
        prepare(request.directory);
        return runner.run(request, stop);
    });
    outcome_ = static_cast<const sandbox::Outcome&>(result);
    const Bytes enough = longest_log + Bytes{1};
    log_ = excerpt(read_up_to(result.output.get(), enough) + read_up_to(result.errors.get(), enough),
                   longest_log);
    if (!outcome_.succeeded() && !outcome_.exceeded) {
        blame_the_machine(log_, outcome_, request);
    }
}

void ToolRun::collect(const std::string& name, const fs::path& destination, mode_t mode) const {
    const fs::path made =
        directory_->path() / name;  // NOLINT(bugprone-unchecked-optional-access): always set
    if (fs::is_directory(fs::symlink_status(made))) {
        for (const fs::path& entry : sorted_entries(made)) {
            collect(name / entry.filename(), destination / entry.filename(), mode);
        }
    } else if (fs::is_regular_file(fs::symlink_status(made))) {
        copy_rest(open_file(made, O_RDONLY | O_NOFOLLOW | O_NONBLOCK).get(),
                  create_file(destination, mode).get());
    }
}

sandbox::RunLimits tool_limits(Seconds time, Bytes memory, Bytes output) {
    return {.cpu_time = time,
            .wall_time = time + Seconds(1),
            .memory = memory,
            .output = output,
            .processes = 32};
}

TemporaryDirectory writable_directory(sandbox::Runner& runner, const fs::path& scratch,
                                      const sandbox::Runtime& runtime) {
    const fs::path passable = runtime.whole_paths ? runner.passable_scratch() : "";
    TemporaryDirectory directory(passable.empty() ? scratch : passable, "run-");
    fs::permissions(directory.path(), fs::perms::all);
    return directory;
}

}  // namespace judge::toolchain
