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

constexpr const char* opening =
    "`judge test` grades your newest source on the tests that lie beside it, and\n"
    "`judge run SOURCE` runs it on what you type. Both work in a sandbox, and need no\n"
    "package. Other commands find failing inputs, set problems and run contests.";

constexpr const char* overview = R"(Examples:
  judge test                Grade the newest source on the tests here
  judge run a.cpp           Run it on what you type
  judge test a.cpp --watch  Test again at each save
  judge listen              Receive samples from the browser
  judge stress a.cpp --against slow.py --generator gen.py
  judge list                See the bundled problems
  judge show kings          Read one
  judge grade kings a.cpp   Grade on a problem, a folder or a ZIP
  judge class tests hw1.zip -o marked
  judge new sum && judge verify ./sum
  judge serve               Run a contest
  judge help COMMAND        See a command's options

Exit status:
  0 accepted, 1 rejected, 2 wrong usage or unusable input, 3 judge error

Environment:
  JUDGE_CACHE_DIR   Where builds and generated tests are kept
  JUDGE_CACHE_MIB   How large that cache may grow
  JUDGE_DISABLE     Layers of the sandbox to turn off
  JUDGE_LANGUAGES   A file that changes or adds languages
  NO_COLOR          If set, nothing is coloured)";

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
        refuse_usage("no command was given", "Try `judge test` or `judge list`, or see `judge --help`.");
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
        table.app.description(opening);
        table.app.footer(overview);
        add_problem_commands(table);
        add_contest_commands(table, runner);
        add_reference_commands(table);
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
