#pragma once

#include "judge/cli/options/command_table.hpp"
#include "judge/cli/testing/overrides.hpp"

// Options of the commands that build and judge the user's own source.
namespace judge::cli {

void add_defines(CLI::App& command, std::vector<std::string>& defines);
// --checker, --checker-protocol and --tolerance
void add_checker_options(CLI::App& command, Overrides& overrides);
// --io, --input-file and --output-file
void add_file_options(CLI::App& command, Overrides& overrides);
// --time-limit and --memory-limit
void add_limit_options(CLI::App& command, Overrides& overrides);

}  // namespace judge::cli
