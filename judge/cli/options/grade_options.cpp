#include "judge/cli/commands/grade.hpp"
#include "judge/cli/options/common_options.hpp"
#include "judge/cli/options/judging_options.hpp"

namespace judge::cli {
namespace {

void add_grading_options(CommandTable& table, CLI::App& command, GradeArguments& arguments) {
    CLI::Option* samples = command.add_flag("--samples", arguments.samples, "Run only the samples");
    command.add_option("--test", arguments.tests, "Run only this test or group; may be repeated")
        ->type_name("NAME")
        ->allow_extra_args(false)
        ->excludes(samples);
    command.add_flag("--explain", arguments.explain, "Find out why the first failed test failed");
    command.add_option("--language", arguments.language, "The language, where the name does not tell")
        ->type_name("ID");
    add_defines(command, arguments.defines);
    add_limit_options(command, arguments.overrides);
    add_checker_options(command, arguments.overrides);
    add_file_options(command, arguments.overrides);
    add_jobs(table, command);
}

void add_test_command(CommandTable& table) {
    auto& arguments = table.keep<TestArguments>();
    CLI::App& command = table.add("test", "Run your solution on the tests that lie beside it",
                                  "judge test\n"
                                  "judge test a.cpp --watch --define LOCAL\n"
                                  "judge test word.cpp --tests word_bronze.zip --io word",
                                  [&] { return test_sources(table.invocation, arguments); });
    command.add_option("SOURCE", arguments.grading.sources, "By default the newest source in this folder")
        ->type_name("");
    command
        .add_option("--tests", arguments.grading.problem,
                    "The folder or ZIP archive with the tests; by default the source's folder")
        ->type_name("DIR");
    command.add_flag("-w,--watch", arguments.watch, "Run again whenever the source or a test is saved");
    add_grading_options(table, command, arguments.grading);
}

}  // namespace

void add_defines(CLI::App& command, std::vector<std::string>& defines) {
    command.add_option("-D,--define", defines, "Define a macro, such as LOCAL; may be repeated")
        ->type_name("NAME")
        ->allow_extra_args(false);
}

void add_checker_options(CLI::App& command, Overrides& overrides) {
    command
        .add_option("--checker", overrides.checker,
                    "tokens, lines, exact, count, or the source file of a checker")
        ->type_name("NAME|FILE");
    command
        .add_option("--checker-protocol", overrides.checker_protocol,
                    "How that file is called; by default its source tells")
        ->type_name("")
        ->check(CLI::IsMember({"icpc", "testlib"}));
    command
        .add_option("--tolerance", overrides.tolerance,
                    "Accept numbers within this absolute or relative error")
        ->type_name("X")
        ->check(number_between(0, 1e9, false));
}

void add_file_options(CLI::App& command, Overrides& overrides) {
    command.add_option("--io", overrides.io, "The program reads NAME.in and writes NAME.out")
        ->type_name("NAME");
    command.add_option("--input-file", overrides.input_file, "The program reads this file, and not stdin")
        ->type_name("NAME");
    command
        .add_option("--output-file", overrides.output_file, "The program writes this file, and not stdout")
        ->type_name("NAME");
}

void add_limit_options(CLI::App& command, Overrides& overrides) {
    command.add_option("--time-limit", overrides.time_limit_seconds, "CPU time for each test")
        ->type_name("SECONDS")
        ->check(number_between(shortest_time_limit.count(), longest_time_limit.count(), false));
    command.add_option("--memory-limit", overrides.memory_limit_mebibytes, "Peak memory for each test")
        ->type_name("MIB")
        ->check(number_between(1, largest_size_limit, true));
}

void add_grade_commands(CommandTable& table) {
    add_test_command(table);
    auto& arguments = table.keep<GradeArguments>();
    CLI::App& command = table.add("grade", "Compile sources, run them on the tests, and give verdicts",
                                  "judge grade kings solution.cpp\n"
                                  "judge grade chineseknight solution.cpp --samples\n"
                                  "judge grade tests.zip solution.py --tolerance 1e-6\n"
                                  "judge grade path/to/package class/*.cpp --all --json",
                                  [&] { return grade(table.invocation, arguments); });
    command
        .add_option("PROBLEM", arguments.problem,
                    "A bundled id or alias, or a directory or archive with a package or loose tests")
        ->required()
        ->type_name("");
    command.add_option("SOURCE", arguments.sources, "Files, or a directory for a program of several files")
        ->required()
        ->type_name("");
    command.add_flag("--all", arguments.all, "Go on after a failed test");
    add_grading_options(table, command, arguments);
}

}  // namespace judge::cli
