#pragma once

#include <functional>
#include <optional>

#include "judge/base/files/temporary_directory.hpp"
#include "judge/sandbox/run.hpp"

namespace judge::toolchain {

// One run of a compiler, in a directory of its own that lasts as long as this does.
class ToolRun {
public:
    using Prepare = std::function<void(const fs::path& directory)>;

    // Throws if the tool failed on a full disk, or was twice killed from outside.
    ToolRun(sandbox::Runner& runner, const fs::path& scratch, sandbox::RunRequest request,
            const Prepare& prepare, const std::stop_token& stop);

    const sandbox::Outcome& outcome() const { return outcome_; }
    // The start of what it printed.
    const std::string& log() const { return log_; }
    // Copies out a file or a folder that it made, if it did. Only ordinary files come along.
    void collect(const std::string& name, const fs::path& destination, mode_t mode) const;

private:
    std::optional<TemporaryDirectory> directory_;
    sandbox::Outcome outcome_;
    std::string log_;
};

[[noreturn]] void blame_outside_kill();
// For a path within a program, which must fit beneath every folder that it is copied to. Throws ENAMETOOLONG.
void require_short_name(const std::string& name);

sandbox::RunLimits tool_limits(Seconds time, Bytes memory, Bytes output);
// A directory that a sandboxed program of any user can write to. Only its parent keeps others out.
TemporaryDirectory writable_directory(sandbox::Runner& runner, const fs::path& scratch,
                                      const sandbox::Runtime& runtime);

}  // namespace judge::toolchain
