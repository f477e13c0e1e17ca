#include "judge/cli/options/command_table.hpp"

#include <fmt/format.h>

#include "judge/base/text/text.hpp"

namespace judge::cli {

CommandTable::CommandTable(Console& console, const std::stop_token& stop)
    : invocation{.console = console, .stop = stop} {
    app.set_version_flag("--version", "judge " JUDGE_VERSION, "Print the version and exit");
    app.require_subcommand(0, 1);
    add_common_flags(app);
}

void CommandTable::add_common_flags(CLI::App& command) {
    command.add_flag("--json")
        ->description("Print JSON instead of text, also for errors")
        ->disable_flag_override();
    command.add_flag("-v,--verbose", verbose, "Log each step to stderr");
}

CLI::App& CommandTable::add(const std::string& name, const std::string& job, const std::string& examples,
                            const std::function<ExitCode()>& run) {
    CLI::App& command = *app.add_subcommand(name, job);
    command.footer("Examples:\n  " + replace_all(examples, "\n", "\n  "));
    command.callback([this, run] { action = run; });
    add_common_flags(command);
    names.push_back(name);
    return command;
}

CLI::Validator number_between(double least, double most, bool whole) {
    const auto check = [=](const std::string& text) {
        char* end = nullptr;
        const double value = std::strtod(text.c_str(), &end);
        const bool plain =
            text.find_first_not_of(whole ? "0123456789" : "0123456789.eE+-") == std::string::npos &&
            !(whole && text.starts_with('0') && text != "0");
        return plain && *end == '\0' && value >= least && value <= most
                   ? std::string()
                   : fmt::format("\"{}\" is not a {}number from {} to {}", text, whole ? "whole " : "", least,
                                 most);
    };
    return {check, ""};
}

}  // namespace judge::cli
