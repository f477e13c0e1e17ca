#include "judge/cli/commands/stress.hpp"
#include "judge/cli/options/common_options.hpp"

namespace judge::cli {

void add_stress_commands(CommandTable& table) {
    auto& arguments = table.keep<StressArguments>();
    CLI::App& command = table.add("stress", "Look for a small input on which a source fails",
                                  "judge stress chineseknight solution.cpp\n"
                                  "judge stress path/to/package fast.cpp --against slow.cpp --seconds 60",
                                  [&] { return stress(table.invocation, arguments); });
    add_problem(command, arguments.problem);
    command.add_option("SOURCE", arguments.source, "A file, or a directory for a program of several files")
        ->required()
        ->type_name("");
    command
        .add_option("--against", arguments.against, "Compare with this in place of the package's reference")
        ->type_name("SOURCE");
    command.add_option("--language", arguments.language, "The language, where the names do not tell")
        ->type_name("ID");
    add_seconds(command, arguments.seconds, "Search this long; by default 10");
    command.add_option("--cases", arguments.cases, "Try at most this many inputs")
        ->type_name("N")
        ->check(number_between(1, 1e9, true));
    add_seed(command, arguments.seed, "Repeats a search; by default a new one each time");
    command.add_flag("--save", arguments.save, "Add what is found to the package as a test");
    add_jobs(table, command);
}

}  // namespace judge::cli
