#pragma once

#include "judge/cli/interruption.hpp"
#include "judge/cli/options/contest_commands.hpp"

namespace judge::cli {

// All that `main` does, in `judge` and in the program that it hands a contest's commands to.
int run_program(std::vector<std::string> words, const ContestRunner& runner, Interruption::Kind kind);

}  // namespace judge::cli
