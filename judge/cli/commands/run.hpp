#pragma once

#include "judge/cli/commands/commands.hpp"
#include "judge/cli/testing/overrides.hpp"

namespace judge::cli {

struct RunArguments {
    std::string source;
    std::string input = "-";
    std::string language;
    std::vector<std::string> defines;
    double time_limit_seconds = 10;
    std::uint64_t memory_limit_mebibytes = 1024;
    std::uint64_t output_limit_mebibytes = 64;
    Overrides files;  // only the named files
};

ExitCode run_source(const Invocation& invocation, const RunArguments& arguments);

}  // namespace judge::cli
