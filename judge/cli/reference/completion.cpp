#include <fmt/format.h>
#include <fmt/ranges.h>

#include "judge/base/text/text.hpp"
#include "judge/cli/reference/outline.hpp"

namespace judge::cli {
namespace {

std::string backslashed(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char letter : text) {
        escaped.append(special.find(letter) == std::string_view::npos ? 0 : 1, '\\') += letter;
    }
    return escaped;
}

std::string shell_word(std::string_view text) {
    return "'" + replace_all(text, "'", R"('\'')") + "'";
}

std::string fish_word(std::string_view text) {
    return "'" + backslashed(text, R"(\')") + "'";
}

std::string spaced(const std::vector<std::string>& words) {
    return fmt::format("{}", fmt::join(words, " "));
}

std::vector<std::string> flags_of(const CommandOutline& command, bool only_with_value) {
    std::vector<std::string> flags;
    for (const Parameter& option : command.options) {
        if (!only_with_value || !option.value.empty()) {
            flags.insert(flags.end(), option.flags.begin(), option.flags.end());
        }
    }
    return flags;
}

constexpr std::string_view bash_function = R"sh(
_judge() {
    local current=${COMP_WORDS[COMP_CWORD]} command='' option='' place=0 index word
    local flags valued choices='' files=''
    _judge_options ''
    # Bash makes three words of "--name=value", and of "host:port".
    for ((index = 1; index < COMP_CWORD; index++)); do
        word=${COMP_WORDS[index]}
        if [[ $word == = ]]; then
            continue
        elif [[ $word == : ]]; then
            option=:
        elif [[ $word == *[\<\>] ]]; then
            option='<'
        elif [[ $option ]]; then
            option=''
        elif [[ $word == -?* ]]; then
            [[ " $valued " != *" $word "* ]] || option=$word
        elif [[ $command ]]; then
            place=$((place + 1))
        else
            command=$word
            _judge_options "$command"
        fi
    done
    [[ $current != = ]] || current=''
    if [[ $option == '<' ]]; then
        files=yes
    elif [[ ! $option && $current == -* ]]; then
        choices=$flags
    else
        _judge_values "$command/${option:-$place}"
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
    if [[ $files && ${#COMPREPLY[@]} == 0 ]]; then
        compopt -o default 2>/dev/null
    elif [[ $files ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$current")
    fi
    return 0
}

complete -F _judge judge
)sh";

std::string bash_case(const std::string& pattern, const Parameter& parameter) {
    return fmt::format("        {}) choices={} files={} ;;\n", pattern, shell_word(spaced(parameter.choices)),
                       parameter.names_file ? "yes" : "''");
}

std::string bash_values(const CommandOutline& command) {
    std::string cases;
    for (const Parameter& option : command.options) {
        if (option.names_file || !option.choices.empty()) {
            cases += bash_case(
                fmt::format("{}/{}", command.name, fmt::join(option.flags, "|" + command.name + "/")),
                option);
        }
    }
    for (std::size_t place = 0; place < command.arguments.size(); ++place) {
        const Parameter& argument = command.arguments[place];
        cases +=
            bash_case(command.name + "/" + (argument.repeats ? "[0-9]*" : std::to_string(place)), argument);
    }
    return cases;
}

std::string zsh_value(const Parameter& parameter) {
    const std::string choices = "(" + spaced(parameter.choices) + ")";
    std::string action = parameter.names_file ? "_files" : " ";
    if (!parameter.choices.empty()) {
        action = parameter.names_file
                     ? fmt::format(R"(_alternative "names:name:{}" files:file:_files)", choices)
                     : choices;
    }
    return fmt::format(":{}:{}", backslashed(parameter.value, ":"), action);
}

std::string zsh_specifications(const CommandOutline& command) {
    std::string text;
    const auto add = [&](const std::string& specification) {
        text += " \\\n            " + shell_word(specification);
    };
    for (const Parameter& option : command.options) {
        for (const std::string& flag : option.flags) {
            const bool takes_value = !option.value.empty();
            const std::string_view joint = flag.starts_with("--") ? "=" : "+";
            add(fmt::format("{}{}{}[{}]{}", option.repeats ? "*" : "", flag, takes_value ? joint : "",
                            backslashed(option.meaning, R"(\[]:)"), takes_value ? zsh_value(option) : ""));
        }
    }
    for (const Parameter& argument : command.arguments) {
        add((argument.repeats ? "*" : "") + zsh_value(argument));
    }
    return text;
}

constexpr std::string_view fish_functions = R"sh(
# Whether the word at the cursor is one of a command's arguments from `first` to `last`, counted from 1.
# The other parameters are the options that take a value.
function __judge_at_argument --argument-names first last
    set -l place 0
    set -l is_value false
    for word in (commandline -opc)[2..]
        if $is_value
            set is_value false
        else if contains -- $word $argv[3..]
            set is_value true
        else if not string match -q -- '-?*' $word
            set place (math $place + 1)
        end
    end
    not $is_value; and test $place -ge $first -a $place -le $last
end

function __judge_in_command
    set -l words (string match -v -- '-*' (commandline -opc))
    test "$words[2]" = "$argv[1]"
end

complete -c judge -f
)sh";

std::string fish_value(const Parameter& parameter) {
    return (parameter.names_file ? " -F" : " -f") +
           (parameter.choices.empty() ? "" : " -a " + fish_word(spaced(parameter.choices)));
}

std::string fish_rules(const CommandOutline& command, const std::string& condition) {
    std::string text;
    for (const Parameter& option : command.options) {
        text += "complete -c judge -n " + fish_word(condition);
        for (const std::string& flag : option.flags) {
            text += flag.starts_with("--") ? " -l " + flag.substr(2) : " -s " + flag.substr(1);
        }
        text += (option.value.empty() ? "" : " -r" + fish_value(option)) + " -d " +
                fish_word(option.meaning) + "\n";
    }
    for (std::size_t place = 1; place <= command.arguments.size(); ++place) {
        const Parameter& argument = command.arguments[place - 1];
        text += fmt::format(
            "complete -c judge -n {}{}\n",
            fish_word(fmt::format("{}; and __judge_at_argument {} {} {}", condition, place,
                                  argument.repeats ? 9999 : place, spaced(flags_of(command, true)))),
            fish_value(argument));
    }
    return text;
}

}  // namespace

std::string bash_completion(const ProgramOutline& outline) {
    const auto options_case = [](const std::string& pattern, const CommandOutline& command) {
        return fmt::format("        {}) flags={} valued={} ;;\n", pattern,
                           shell_word(spaced(flags_of(command, false))),
                           shell_word(spaced(flags_of(command, true))));
    };
    Parameter commands;
    std::string options;
    std::string values;
    for (const CommandOutline& command : outline.commands) {
        commands.choices.push_back(command.name);
        options += options_case(command.name, command);
        values += bash_values(command);
    }
    return fmt::format(
        "# Written by `judge completion bash`.\n\n"
        "_judge_options() {{\n    case $1 in\n{}{}    esac\n}}\n\n"
        "_judge_values() {{\n    case $1 in\n{}{}    esac\n}}\n{}",
        options, options_case("*", outline.program), bash_case("/0|help/0", commands), values, bash_function);
}

std::string zsh_completion(const ProgramOutline& outline) {
    std::string commands;
    std::string cases;
    for (const CommandOutline& command : outline.commands) {
        commands += "        " + shell_word(command.name + ":" + command.job) + "\n";
        cases += fmt::format("        {}) _arguments -S{} ;;\n", command.name, zsh_specifications(command));
    }
    return fmt::format(R"sh(#compdef judge
# Written by `judge completion zsh`.

_judge() {{
    local curcontext=$curcontext state state_descr line
    local -A opt_args
    local -a judge_commands=(
{}    )
    _arguments -C{} \
            ':command:->command' '*:: :->rest' && return
    [[ $state == command ]] && words=(help)
    case $words[1] in
        help) _describe command judge_commands ;;
{}    esac
}}

if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    _judge "$@"
else
    compdef _judge judge
fi
)sh",
                       commands, zsh_specifications(outline.program), cases);
}

std::string fish_completion(const ProgramOutline& outline) {
    std::string text = "# Written by `judge completion fish`.\n" + std::string(fish_functions) +
                       fish_rules(outline.program, "__judge_in_command");
    for (const CommandOutline& command : outline.commands) {
        text += fmt::format(
            "\ncomplete -c judge -n '__judge_in_command; or __judge_in_command help' -a {} -d {}\n{}",
            command.name, fish_word(command.job), fish_rules(command, "__judge_in_command " + command.name));
    }
    return text;
}

}  // namespace judge::cli
