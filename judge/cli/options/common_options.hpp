#pragma once

#include "judge/cli/options/command_table.hpp"

// Options that several commands have.
namespace judge::cli {

inline void add_problem(CLI::App& command, std::string& problem) {
    command.add_option("PROBLEM", problem, "A bundled id or alias, a package's directory, or its archive")
        ->required()
        ->type_name("");
}

inline void add_jobs(CommandTable& table, CLI::App& command) {
    command
        .add_option("-j,--jobs", table.invocation.jobs,
                    "Programs to run at once; by default and at most one a core")
        ->type_name("N")
        ->check(number_between(1, 4096, true));
}

CLI::Option* add_seconds(CLI::App& command, auto& seconds, const std::string& meaning) {
    return command.add_option("--seconds", seconds, meaning)
        ->type_name("N")
        ->check(number_between(0.001, 86'400, false));
}

CLI::Option* add_seed(CLI::App& command, auto& seed, const std::string& meaning) {
    return command.add_option("--seed", seed, meaning)
        ->type_name("N")
        ->check(number_between(0, UINT32_MAX, true));
}

}  // namespace judge::cli
