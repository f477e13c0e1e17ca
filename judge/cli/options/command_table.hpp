#pragma once

#include <CLI/CLI.hpp>
#include <functional>

#include "judge/cli/options/contest_commands.hpp"

namespace judge::cli {

// The commands and their options, as CLI11 knows them.
class CommandTable {
public:
    CommandTable(Console& console, const std::stop_token& stop);

    CLI::App& add(const std::string& name, const std::string& job, const std::string& examples,
                  const std::function<ExitCode()>& run);

    // Somewhere for options to be parsed to, for as long as this lives.
    template <typename Arguments>
    Arguments& keep(auto&... given) {
        const auto arguments = std::make_shared<Arguments>(given...);
        kept_.push_back(arguments);
        return *arguments;
    }

    CLI::App app{"", "judge"};
    Invocation invocation;
    std::vector<std::string> names;
    std::function<ExitCode()> action;  // of the command that was given
    bool verbose = false;

private:
    void add_common_flags(CLI::App& command);

    std::vector<std::shared_ptr<void>> kept_;
};

// CLI11's own check lets "nan" through, and words its complaint for programmers.
CLI::Validator number_between(double least, double most, bool whole);

void add_grade_commands(CommandTable& table);
void add_run_command(CommandTable& table);
void add_reference_commands(CommandTable& table);
void add_stress_commands(CommandTable& table);
void add_problem_commands(CommandTable& table);
void add_contest_commands(CommandTable& table, const ContestRunner& runner);

}  // namespace judge::cli
