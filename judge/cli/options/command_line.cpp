#include "judge/cli/options/command_line.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/console.hpp"
#include "judge/cli/logging.hpp"
#include "judge/cli/options/command_table.hpp"

namespace judge::cli {
namespace {

constexpr const char* overview = R"(Examples:
  judge list
  judge show kings
  judge grade kings solution.cpp
  judge grade kings class/*.cpp --json
  judge check tokens answer.txt output.txt float_tolerance 1e-6
  judge new myproblem && judge verify ./myproblem
  judge serve

Exit codes: 0 accepted, 1 rejected, 2 wrong usage or unusable input, 3 judge error.
Environment: JUDGE_CACHE_DIR, JUDGE_CACHE_MIB, JUDGE_DISABLE, JUDGE_LANGUAGES, NO_COLOR.)";

[[noreturn]] void refuse_usage(std::string message, std::string hint) {
    throw InputError({.code = "usage", .message = std::move(message), .hint = std::move(hint)});
}

ExitCode answer(Console& console, const char* field, const std::string& value, const std::string& text) {
    if (console.wants_json()) {
        console.print_json({{field, value}});
    } else {
        console.print(text);
    }
    return ExitCode::success;
}

void require_known_command(const std::vector<std::string>& names, const std::vector<std::string>& words) {
    const auto first =
        std::ranges::find_if(words, [](const std::string& word) { return !word.starts_with('-'); });
    if (first != words.end() && std::ranges::count(names, *first) == 0) {
        refuse_usage(fmt::format("there is no command \"{}\"", *first), suggest(*first, names));
    }
}

ExitCode parse_and_run(CommandTable& table, std::vector<std::string> words) {
    Console& console = table.invocation.console;
    if (!words.empty() && words.front() == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    require_known_command(table.names, words);
    std::ranges::reverse(words);  // as CLI11 wants them
    try {
        table.app.parse(words);
    } catch (const CLI::CallForHelp&) {
        return answer(console, "help", table.app.help(), table.app.help());
    } catch (const CLI::CallForVersion& version) {
        return answer(console, "version", JUDGE_VERSION, std::string(version.what()) + "\n");
    } catch (const CLI::ParseError& error) {
        const auto chosen = table.app.get_subcommands();
        refuse_usage(error.what(),
                     fmt::format("See `judge {}--help`.", chosen.empty() ? "" : chosen[0]->get_name() + " "));
    }
    if (!table.action) {
        if (!console.wants_json()) {
            console.note(table.app.help());
        }
        refuse_usage("no command was given", "Try `judge list`, or see `judge --help`.");
    }
    const Logging logging(console, table.verbose);
    return table.action();
}

// A shell expands *.cpp to names like "-a.cpp" too. No option has a dot in its name.
void protect_file_names(std::vector<std::string>& words) {
    for (std::string& word : words) {
        std::error_code missing;
        if (word.starts_with('-') && contains(word, ".") && fs::exists(word, missing)) {
            word.insert(0, "./");
        }
    }
}

}  // namespace

ExitCode run_command_line(std::vector<std::string> words, const ContestRunner& runner,
                          const std::stop_token& stop) {
    // Looked for first, since a mistake in the other words must be reported as JSON too.
    const auto options_end = std::ranges::find(words, "--");
    Console console(std::any_of(words.begin(), options_end, [](const std::string& word) {
        return word == "--json" || word == "--json=true";
    }));
    try {
        protect_file_names(words);
        CommandTable table(console, stop);
        table.app.footer(overview);
        add_problem_commands(table);
        add_contest_commands(table, runner);
        return parse_and_run(table, std::move(words));
    } catch (const Cancelled&) {
        return console.report(JudgeError({.code = "interrupted",
                                          .message = "interrupted",
                                          .hint = "Run it again; finished builds are kept."}));
    } catch (const std::exception& error) {
        return console.report(error);
    }
}

}  // namespace judge::cli
