#include "judge/cli/commands/stress.hpp"
#include "judge/cli/options/common_options.hpp"
#include "judge/cli/options/judging_options.hpp"

namespace judge::cli {

void add_stress_commands(CommandTable& table) {
    auto& arguments = table.keep<StressArguments>();
    CLI::App& command = table.add("stress", "Look for a small input on which a source fails",
                                  "judge stress fast.cpp --against brute.py --generator gen.py\n"
                                  "judge stress chineseknight solution.cpp\n"
                                  "judge stress path/to/package wrong1.cpp wrong2.py --save\n"
                                  "judge stress path/to/package fast.cpp --against slow.cpp --seconds 60",
                                  [&] { return stress(table.invocation, arguments); });
    command
        .add_option("PROBLEM", arguments.problem,
                    "A bundled id, a package or loose tests; not needed with --against and --generator")
        ->type_name("");
    command
        .add_option("SOURCE", arguments.sources,
                    "A file, or a directory for a program of several files. With several, the fewest inputs "
                    "that break the most of them are sought")
        ->type_name("");
    command
        .add_option("--against", arguments.against,
                    "A brute force to compare with, in place of the package's reference")
        ->type_name("SOURCE");
    command
        .add_option("--generator", arguments.generator, "Prints one input for the seed in its first argument")
        ->type_name("SOURCE");
    command
        .add_option("--validator", arguments.validator,
                    "Exits with 0 or 42 on a valid input, which lets a find be shrunk")
        ->type_name("SOURCE");
    command.add_option("--language", arguments.language, "The language, where the names do not tell")
        ->type_name("ID");
    add_limit_options(command, arguments.overrides);
    add_checker_options(command, arguments.overrides);
    add_file_options(command, arguments.overrides);
    add_defines(command, arguments.defines);
    add_seconds(command, arguments.seconds, "Search this long; by default 10");
    command.add_option("--cases", arguments.cases, "Try at most this many inputs")
        ->type_name("N")
        ->check(number_between(1, 1e9, true));
    add_seed(command, arguments.seed,
             "The first seed; by default 1 with --generator, and else a new one each time");
    CLI::Option* save =
        command.add_flag("--save", arguments.save, "Add what is found to the package as a test");
    command.add_flag("--no-save", arguments.no_save, "Do not add what is found to the loose tests")
        ->excludes(save);
    add_jobs(table, command);
}

}  // namespace judge::cli
