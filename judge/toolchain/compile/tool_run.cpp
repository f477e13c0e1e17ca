#include "judge/toolchain/compile/tool_run.hpp"

#include <fcntl.h>

#include <system_error>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/sandbox/repeat.hpp"
#include "judge/toolchain/compile/disk_watch.hpp"

namespace judge::toolchain {
namespace {

constexpr Bytes longest_log = kibibytes(64);

}  // namespace

ToolRun::ToolRun(sandbox::Runner& runner, const fs::path& scratch, sandbox::RunRequest request,
                 const Prepare& prepare, const std::stop_token& stop) {
    bool disk_was_full = false;
    const sandbox::RunResult result = sandbox::repeat_if_killed([&] {
        request.directory = directory_.emplace(writable_directory(runner, scratch, request.runtime)).path();
        request.writable = true;
        prepare(request.directory);
        DiskWatch disk(request.directory);
        sandbox::RunResult attempt = runner.run(request, stop);
        disk_was_full = disk.has_been_full();
        return attempt;
    });
    outcome_ = static_cast<const sandbox::Outcome&>(result);
    const Bytes enough = longest_log + Bytes{1};
    log_ = excerpt(read_up_to(result.output.get(), enough) + read_up_to(result.errors.get(), enough),
                   longest_log);
    // The log has no say in this, since a source can put any words in it.
    if (!outcome_.succeeded() && !outcome_.exceeded && disk_was_full) {
        throw std::system_error(ENOSPC, std::generic_category(), "cannot compile");
    }
    if (sandbox::was_killed_from_outside(outcome_)) {
        blame_outside_kill();
    }
}

void blame_outside_kill() {
    throw JudgeError({.code = "compiler-killed",
                      .message = "the compiler was killed from outside the sandbox",
                      .hint = "Check whether the machine is out of memory, then try again."});
}

void require_short_name(const std::string& name) {
    constexpr std::size_t longest_path = 1024;
    if (name.size() > longest_path) {
        throw std::system_error(ENAMETOOLONG, std::generic_category(), "cannot keep a program's file");
    }
}

void ToolRun::collect(const std::string& name, const fs::path& destination, mode_t mode) const {
    require_short_name(name);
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
