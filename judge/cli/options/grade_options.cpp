#include "judge/cli/commands/grade.hpp"
#include "judge/cli/options/common_options.hpp"
#include "judge/model/problem.hpp"

namespace judge::cli {

void add_grade_commands(CommandTable& table) {
    auto& arguments = table.keep<GradeArguments>();
    CLI::App& command = table.add("grade", "Compile sources, run them on the tests, and give verdicts",
                                  "judge grade kings solution.cpp\n"
                                  "judge grade chineseknight solution.cpp --samples\n"
                                  "judge grade path/to/package class/*.cpp --all --json",
                                  [&] { return grade(table.invocation, arguments); });
    add_problem(command, arguments.problem);
    command.add_option("SOURCE", arguments.sources, "Files, or a directory for a program of several files")
        ->required()
        ->type_name("");
    command.add_flag("--all", arguments.all, "Go on after a failed test");
    command.add_flag("--samples", arguments.samples, "Run only the samples");
    command.add_flag("--explain", arguments.explain, "Find out why the first failed test failed");
    command.add_option("--language", arguments.language, "The language, where the name does not tell")
        ->type_name("ID");
    command.add_option("--time-limit", arguments.time_limit_seconds, "CPU time for each test")
        ->type_name("SECONDS")
        ->check(number_between(shortest_time_limit.count(), longest_time_limit.count(), false));
    command.add_option("--memory-limit", arguments.memory_limit_mebibytes, "Peak memory for each test")
        ->type_name("MIB")
        ->check(number_between(1, largest_size_limit, true));
    add_jobs(table, command);
}

}  // namespace judge::cli
