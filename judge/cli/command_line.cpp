#include "judge/cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text.hpp"
#include "judge/cli/console.hpp"
#include "judge/cli/logging.hpp"
#include "judge/model/problem.hpp"

namespace judge::cli {
namespace {

constexpr const char* overview = R"(Examples:
  judge list
  judge show kings
  judge grade kings solution.cpp
  judge grade kings class/*.cpp --json
  judge check tokens answer.txt output.txt float_tolerance 1e-6
  judge new myproblem && judge verify ./myproblem

Exit codes: 0 accepted, 1 rejected, 2 wrong usage or unusable input, 3 judge error.
Environment: JUDGE_CACHE_DIR, JUDGE_CACHE_MIB, JUDGE_DISABLE, JUDGE_LANGUAGES, NO_COLOR.)";

// CLI11's own check lets "nan" through, and words its complaint for programmers.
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

class CommandLine {
public:
    CommandLine(Console& console, const std::stop_token& stop)
        : invocation_{.console = console, .stop = stop} {
        app_.footer(overview);
        app_.set_version_flag("--version", "judge " JUDGE_VERSION, "Print the version and exit");
        app_.require_subcommand(0, 1);
        add_common_flags(app_);
        add_grade();
        add_check();
        add_reading();
        add_authoring();
        add_verify();
        add_stress();
        add_export();
        add_command("doctor", "Check this machine's sandbox and compilers", "judge doctor",
                    [this] { return doctor(invocation_); });
    }

    ExitCode run(std::vector<std::string> words) {
        Console& console = invocation_.console;
        if (!words.empty() && words.front() == "help") {
            words.erase(words.begin());
            words.emplace_back("--help");
        }
        require_known_command(words);
        std::ranges::reverse(words);  // as CLI11 wants them
        try {
            app_.parse(words);
        } catch (const CLI::CallForHelp&) {
            return answer("help", app_.help(), app_.help());
        } catch (const CLI::CallForVersion& version) {
            return answer("version", JUDGE_VERSION, std::string(version.what()) + "\n");
        } catch (const CLI::ParseError& error) {
            const auto chosen = app_.get_subcommands();
            refuse_usage(error.what(), fmt::format("See `judge {}--help`.",
                                                   chosen.empty() ? "" : chosen[0]->get_name() + " "));
        }
        if (!action_) {
            if (!console.wants_json()) {
                console.note(app_.help());
            }
            refuse_usage("no command was given", "Try `judge list`, or see `judge --help`.");
        }
        const Logging logging(console, verbose_);
        return action_();
    }

private:
    [[noreturn]] static void refuse_usage(std::string message, std::string hint) {
        throw InputError({.code = "usage", .message = std::move(message), .hint = std::move(hint)});
    }

    ExitCode answer(const char* field, const std::string& value, const std::string& text) const {
        if (invocation_.console.wants_json()) {
            invocation_.console.print_json({{field, value}});
        } else {
            invocation_.console.print(text);
        }
        return ExitCode::success;
    }

    void require_known_command(const std::vector<std::string>& words) const {
        const auto first =
            std::ranges::find_if(words, [](const std::string& word) { return !word.starts_with('-'); });
        if (first != words.end() && std::ranges::count(names_, *first) == 0) {
            refuse_usage(fmt::format("there is no command \"{}\"", *first), suggest(*first, names_));
        }
    }

    void add_common_flags(CLI::App& command) {
        command.add_flag("--json")
            ->description("Print JSON instead of text, also for errors")
            ->disable_flag_override();
        command.add_flag("-v,--verbose", verbose_, "Log each step to stderr");
    }

    CLI::App& add_command(const std::string& name, const std::string& job, const std::string& examples,
                          const std::function<ExitCode()>& action) {
        CLI::App& command = *app_.add_subcommand(name, job);
        command.footer("Examples:\n  " + replace_all(examples, "\n", "\n  "));
        command.callback([this, action] { action_ = action; });
        add_common_flags(command);
        names_.push_back(name);
        return command;
    }

    static void add_problem(CLI::App& command, std::string& problem) {
        command
            .add_option("PROBLEM", problem, "A bundled id or alias, a package's directory, or its archive")
            ->required()
            ->type_name("");
    }

    void add_jobs(CLI::App& command) {
        command
            .add_option("-j,--jobs", invocation_.jobs,
                        "Programs to run at once; by default and at most one a core")
            ->type_name("N")
            ->check(number_between(1, 4096, true));
    }

    void add_grade() {
        CLI::App& command = add_command("grade", "Compile sources, run them on the tests, and give verdicts",
                                        "judge grade kings solution.cpp\n"
                                        "judge grade chineseknight solution.cpp --samples\n"
                                        "judge grade path/to/package class/*.cpp --all --json",
                                        [this] { return grade(invocation_, grade_); });
        add_problem(command, grade_.problem);
        command.add_option("SOURCE", grade_.sources, "Files, or a directory for a program of several files")
            ->required()
            ->type_name("");
        command.add_flag("--all", grade_.all, "Go on after a failed test");
        command.add_flag("--samples", grade_.samples, "Run only the samples");
        command.add_flag("--explain", grade_.explain, "Find out why the first failed test failed");
        command.add_option("--language", grade_.language, "The language, where the name does not tell")
            ->type_name("ID");
        command.add_option("--time-limit", grade_.time_limit_seconds, "CPU time for each test")
            ->type_name("SECONDS")
            ->check(number_between(shortest_time_limit.count(), longest_time_limit.count(), false));
        command.add_option("--memory-limit", grade_.memory_limit_mebibytes, "Peak memory for each test")
            ->type_name("MIB")
            ->check(number_between(1, largest_size_limit, true));
        add_jobs(command);
    }

    void add_check() {
        CLI::App& command = add_command("check", "Compare an output with an answer",
                                        "judge check exact answer.txt output.txt\n"
                                        "./a.out < 1.in | judge check tokens 1.ans - float_tolerance 1e-6",
                                        [this] { return check(invocation_, check_); });
        command.add_option("CHECKER", check_.checker, "exact, count or tokens")->required()->type_name("");
        command.add_option("ANSWER", check_.answer, "The right answer")->required()->type_name("");
        command.add_option("OUTPUT", check_.output, "The output to check; - for stdin")
            ->required()
            ->type_name("");
        command.add_option("ARG", check_.arguments, "Arguments for the checker")->type_name("");
    }

    void add_reading() {
        add_command("list", "List the bundled problems", "judge list", [this] { return list(invocation_); });
        add_problem(add_command("show", "Print a problem's statement and samples", "judge show kings",
                                [this] { return show(invocation_, problem_); }),
                    problem_);
        CLI::App& command = add_command("hint", "Print a problem's hints; some open after an attempt",
                                        "judge hint kings\njudge hint kings 1",
                                        [this] { return hint(invocation_, problem_, hint_number_); });
        add_problem(command, problem_);
        command.add_option("NUMBER", hint_number_, "Only this hint")
            ->type_name("")
            ->check(number_between(1, 9999, true));
    }

    void add_authoring() {
        add_command("new", "Start a problem from a small one that verifies", "judge new path/to/package",
                    [this] { return new_problem(invocation_, problem_); })
            .add_option("DIR", problem_, "A new or empty directory")
            ->required()
            ->type_name("");
        CLI::App& command =
            add_command("generate", "Rebuild a problem's generated tests and write their hashes",
                        "judge generate path/to/package", [this] { return generate(invocation_, problem_); });
        add_problem(command, problem_);
        add_jobs(command);
    }

    void add_verify() {
        CLI::App& command =
            add_command("verify", "Check a package's tests, solutions and validators against each other",
                        "judge verify path/to/package --strict --html report.html\n"
                        "judge verify chineseknight --exhaustive --slice 1/50\n"
                        "judge verify manmachine --mutants --seconds 30",
                        [this] { return verify(invocation_, verify_); });
        command.add_option("PROBLEM", verify_.problems, "Bundled ids or aliases, directories or archives")
            ->required()
            ->type_name("");
        command.add_flag("--strict", verify_.strict, "Fail on warnings too");
        command.add_flag("--no-cache", verify_.no_cache, "Reuse no earlier run");
        command.add_option("--html", verify_.html, "Also write the report as a page")->type_name("FILE");
        CLI::Option* exhaustive =
            command.add_flag("--exhaustive", verify_.exhaustive, "Compare the references on every input");
        command.add_option("--slice", verify_.slice, "Only every Nth batch of them, from the Kth")
            ->type_name("K/N")
            ->needs(exhaustive);
        CLI::Option* mutants = command.add_flag("--mutants", verify_.mutants,
                                                "List small changes to the solutions that the tests accept");
        command.add_option("--mutate", verify_.mutate, "Change only this accepted solution")
            ->type_name("NAME")
            ->allow_extra_args(false)
            ->needs(mutants);
        add_seconds(command, verify_.seconds, "Start no mutant after this long; by default 60")
            ->needs(mutants);
        add_seed(command, verify_.seed, "Picks the mutants and their random inputs")->needs(mutants);
        add_jobs(command);
    }

    void add_stress() {
        CLI::App& command =
            add_command("stress", "Look for a small input on which a source fails",
                        "judge stress chineseknight solution.cpp\n"
                        "judge stress path/to/package fast.cpp --against slow.cpp --seconds 60",
                        [this] { return stress(invocation_, stress_); });
        add_problem(command, stress_.problem);
        command.add_option("SOURCE", stress_.source, "A file, or a directory for a program of several files")
            ->required()
            ->type_name("");
        command
            .add_option("--against", stress_.against, "Compare with this in place of the package's reference")
            ->type_name("SOURCE");
        command.add_option("--language", stress_.language, "The language, where the names do not tell")
            ->type_name("ID");
        add_seconds(command, stress_.seconds, "Search this long; by default 10");
        command.add_option("--cases", stress_.cases, "Try at most this many inputs")
            ->type_name("N")
            ->check(number_between(1, 1e9, true));
        add_seed(command, stress_.seed, "Repeats a search; by default a new one each time");
        command.add_flag("--save", stress_.save, "Add what is found to the package as a test");
        add_jobs(command);
    }

    void add_export() {
        CLI::App& command = add_command("export", "Write a self-contained package for other judges",
                                        "judge export kings --output kings.zip\n"
                                        "judge export path/to/package --output out/package --format legacy",
                                        [this] { return export_problem(invocation_, export_); });
        add_problem(command, export_.problem);
        command.add_option("-o,--output", export_.output, "A new directory, .zip or .kpp")
            ->required()
            ->type_name("PATH");
        command.add_option("--format", export_.format, "The version of the ICPC format; by default 2025-09")
            ->type_name("")
            ->check(CLI::IsMember({"2025-09", "legacy"}));
        add_jobs(command);
    }

    static CLI::Option* add_seconds(CLI::App& command, auto& seconds, const std::string& meaning) {
        return command.add_option("--seconds", seconds, meaning)
            ->type_name("N")
            ->check(number_between(0.001, 86'400, false));
    }

    static CLI::Option* add_seed(CLI::App& command, auto& seed, const std::string& meaning) {
        return command.add_option("--seed", seed, meaning)
            ->type_name("N")
            ->check(number_between(0, UINT32_MAX, true));
    }

    CLI::App app_{"Compiles a program, runs it in a sandbox on a problem's tests, and gives a verdict.",
                  "judge"};
    Invocation invocation_;
    std::vector<std::string> names_;
    std::function<ExitCode()> action_;
    bool verbose_ = false;
    std::string problem_;
    GradeArguments grade_;
    CheckArguments check_;
    VerifyArguments verify_;
    StressArguments stress_;
    ExportArguments export_;
    std::optional<std::size_t> hint_number_;
};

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

ExitCode run_command_line(std::vector<std::string> words, const std::stop_token& stop) {
    // Looked for first, since a mistake in the other words must be reported as JSON too.
    const auto options_end = std::ranges::find(words, "--");
    Console console(std::any_of(words.begin(), options_end, [](const std::string& word) {
        return word == "--json" || word == "--json=true";
    }));
    try {
        protect_file_names(words);
        return CommandLine(console, stop).run(std::move(words));
    } catch (const Cancelled&) {
        return console.report(JudgeError({.code = "interrupted",
                                          .message = "interrupted",
                                          .hint = "Run it again; finished builds are kept."}));
    } catch (const std::exception& error) {
        return console.report(error);
    }
}

}  // namespace judge::cli
