#include "judge/cli/commands/run.hpp"
#include "judge/cli/options/judging_options.hpp"
#include "judge/model/problem.hpp"

namespace judge::cli {

void add_run_command(CommandTable& table) {
    auto& arguments = table.keep<RunArguments>();
    CLI::App& command = table.add("run", "Compile a source and run it in the sandbox, on stdin or a file",
                                  "judge run a.cpp\n"
                                  "judge run a.cpp --input big.in --time-limit 2\n"
                                  "echo 1 2 | judge run a.py --json",
                                  [&] { return run_source(table.invocation, arguments); });
    command.add_option("SOURCE", arguments.source, "A file, or a directory for a program of several files")
        ->required()
        ->type_name("");
    command.add_option("-i,--input", arguments.input, "Read this in place of stdin")->type_name("FILE");
    command.add_option("--language", arguments.language, "The language, where the name does not tell")
        ->type_name("ID");
    add_defines(command, arguments.defines);
    add_file_options(command, arguments.files);
    command.add_option("--time-limit", arguments.time_limit_seconds, "CPU time; by default 10")
        ->type_name("SECONDS")
        ->check(number_between(shortest_time_limit.count(), longest_time_limit.count(), false));
    const auto add_size = [&](const char* name, std::uint64_t& size, const char* meaning) {
        command.add_option(name, size, meaning)
            ->type_name("MIB")
            ->check(number_between(1, largest_size_limit, true));
    };
    add_size("--memory-limit", arguments.memory_limit_mebibytes, "Peak memory; by default 1024");
    add_size("--output-limit", arguments.output_limit_mebibytes, "Stdout and stderr together; by default 64");
}

}  // namespace judge::cli
