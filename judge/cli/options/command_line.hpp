#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "judge/cli/options/contest_commands.hpp"

namespace judge::cli {

// Runs the command that `words` name, and reports any failure.
ExitCode run_command_line(std::vector<std::string> words, const ContestRunner& runner,
                          const std::stop_token& stop);

}  // namespace judge::cli
