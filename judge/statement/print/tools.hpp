#pragma once

#include <memory>

#include "judge/toolchain/compile/tool_run.hpp"

namespace judge::statement {

// Runs XeTeX and the programs that convert pictures, each in the sandbox and in a directory of its own.
class PrintTools {
public:
    PrintTools(sandbox::Runner& runner, fs::path scratch, std::stop_token stop)
        : runner_(runner), scratch_(std::move(scratch)), stop_(std::move(stop)) {}

    // The tool's path. Throws JudgeError, with how to install it, if it is missing.
    static std::string require(const std::string& tool);

    std::unique_ptr<toolchain::ToolRun> run(std::vector<std::string> command, Seconds time,
                                            const toolchain::ToolRun::Prepare& prepare) const;
    // Empty if the run made no such file.
    std::string result(const toolchain::ToolRun& run, const std::string& name) const;

private:
    sandbox::Runner& runner_;
    fs::path scratch_;
    std::stop_token stop_;
};

// Why a run failed, in a few words of its own.
std::string failure_of(const toolchain::ToolRun& run);

}  // namespace judge::statement
