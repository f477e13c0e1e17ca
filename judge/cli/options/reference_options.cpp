#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/console.hpp"
#include "judge/cli/options/command_table.hpp"
#include "judge/cli/reference/outline.hpp"
#include "judge/toolchain/language.hpp"

namespace judge::cli {
namespace {

// What a shell should offer follows from the name that --help shows for the value.
void add_offers(Parameter& parameter) {
    static const std::vector<std::string> not_files{"N",      "X",         "K/N",  "NUMBER",   "SECONDS",
                                                    "MIB",    "ID",        "NAME", "USERNAME", "URL",
                                                    "SERVER", "HOST:PORT", "ARG"};
    parameter.names_file = std::ranges::count(not_files, parameter.value) == 0;
    if (parameter.value == "PROBLEM") {
        for (const fs::path& problem : sorted_entries(bundled_data_directory() / "problems")) {
            if (fs::is_directory(problem)) {
                parameter.choices.push_back(problem.filename());
            }
        }
    } else if (contains(parameter.value, "CHECKER") || std::ranges::count(parameter.flags, "--checker") > 0) {
        parameter.choices = {"exact", "count", "tokens", "lines"};
        parameter.names_file = !parameter.flags.empty();
    } else if (std::ranges::count(parameter.flags, "--template") > 0) {
        parameter.choices = {"basic", "subtasks", "interactive", "function", "float"};
    } else if (std::ranges::count(parameter.flags, "--language") > 0) {
        for (const toolchain::Language& language : toolchain::languages()) {
            if (!language.only_for_packages) {
                parameter.choices.push_back(language.id);
            }
        }
    }
}

Parameter parameter_of(const CLI::Option& option) {
    Parameter parameter{.meaning = option.get_description(),
                        .variable = option.get_envname(),
                        .is_required = option.get_required(),
                        .repeats = option.get_expected_max() > 1};
    for (const std::string& letter : option.get_snames()) {
        parameter.flags.push_back("-" + letter);
    }
    for (const std::string& word : option.get_lnames()) {
        parameter.flags.push_back("--" + word);
    }
    if (option.get_items_expected_max() == 0) {
        return parameter;
    }
    // CLI11 shows a fixed set of values as "TYPE:{a,b}".
    const std::string type = option.get_type_name();
    parameter.value = option.get_positional() ? option.get_name(true) : type;
    if (const std::size_t set = type.find(":{"); set != std::string::npos) {
        parameter.choices = split(type.substr(set + 1), "{,}");
        parameter.value = option.get_positional() ? parameter.value : type.substr(set + 1);
    } else {
        parameter.value = parameter.value.empty() ? "VALUE" : parameter.value;
        add_offers(parameter);
    }
    return parameter;
}

CommandOutline outline_of_command(const CLI::App& app) {
    CommandOutline command{.name = app.get_name(), .job = app.get_description(), .footer = app.get_footer()};
    for (const CLI::Option* option : app.get_options()) {
        (option->get_positional() ? command.arguments : command.options).push_back(parameter_of(*option));
    }
    return command;
}

ExitCode print_reference(CommandTable& table, std::string (*write)(const ProgramOutline&)) {
    ProgramOutline outline{.program = outline_of_command(table.app)};
    for (const std::string& name : table.names) {
        outline.commands.push_back(outline_of_command(*table.app.get_subcommand(name)));
    }
    Console& console = table.invocation.console;
    if (console.wants_json()) {
        console.print_json({{"text", write(outline)}});
    } else {
        console.print(write(outline));
    }
    return ExitCode::success;
}

}  // namespace

void add_reference_commands(CommandTable& table) {
    static const std::map<std::string, std::string (*)(const ProgramOutline&)> writers{
        {"bash", bash_completion}, {"fish", fish_completion}, {"zsh", zsh_completion}};
    auto& shell = table.keep<std::string>();
    table
        .add("completion", "Print a script with which a shell completes these commands",
             "source <(judge completion bash)\njudge completion fish > ~/.config/fish/completions/judge.fish",
             [&] { return print_reference(table, writers.at(shell)); })
        .add_option("SHELL", shell, "bash, zsh or fish")
        ->required()
        ->type_name("")
        ->check(CLI::IsMember({"bash", "zsh", "fish"}));
    table.add("manpage", "Print the man page", "judge manpage | man -l -",
              [&] { return print_reference(table, man_page); });
}

}  // namespace judge::cli
