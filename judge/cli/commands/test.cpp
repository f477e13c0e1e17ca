#include <unistd.h>

#include <algorithm>

#include "judge/base/diagnostic.hpp"
#include "judge/base/environment.hpp"
#include "judge/cli/commands/grade.hpp"
#include "judge/cli/console.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/testing/own_tests.hpp"
#include "judge/cli/testing/submission.hpp"
#include "judge/cli/testing/watch.hpp"
#include "judge/package/archive/archive.hpp"
#include "judge/package/loose/test_search.hpp"
#include "judge/package/settings.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::cli {
namespace {

// The file that --checker or a judge.yaml here names, which is no solution.
fs::path checker_in_use(const GradeArguments& arguments) {
    if (!arguments.overrides.checker.empty() || !fs::exists("judge.yaml")) {
        return arguments.overrides.checker;
    }
    const std::optional<Yaml> checker = package::load_judge_yaml("judge.yaml").find("checker");
    return checker ? checker->text() : "";
}

std::vector<std::string> sources_to_test(const GradeArguments& arguments) {
    return arguments.sources.empty() ? std::vector<std::string>{newest_source(".", checker_in_use(arguments))}
                                     : arguments.sources;
}

// A whole path, so that it is never taken for a bundled problem.
fs::path place_of_tests(const GradeArguments& arguments, const fs::path& source) {
    if (arguments.problem.empty()) {
        return fs::is_directory(source) ? fs::absolute(source) : fs::absolute(source).parent_path();
    }
    if (package::is_archive(arguments.problem)) {
        return arguments.problem;
    }
    if (std::error_code unusable; !fs::is_directory(arguments.problem, unusable)) {
        throw InputError({.code = "missing-file",
                          .message = "this is neither a folder nor a ZIP archive",
                          .hint = "Give --tests the folder or the archive that holds the tests.",
                          .file = arguments.problem});
    }
    return fs::absolute(arguments.problem);
}

ExitCode test_one_source(const Invocation& invocation, GradeArguments arguments, const std::string& source) {
    if (std::error_code unusable; !fs::is_directory(source, unusable)) {
        open_input(source, "source file");
    }
    Problem problem = load_problem(invocation, place_of_tests(arguments, source));
    StartingMachine machine = start_machine(invocation);
    if (arguments.problem.empty()) {
        keep_own_tests(problem, source);
    }
    if (problem.format == PackageFormat::loose && problem.tests.empty() && problem.unanswered_tests.empty()) {
        const std::string stem = fs::path(source).stem();
        throw InputError({.code = "no-own-tests",
                          .message = "all the tests here are named after other solutions",
                          .hint = "Save a test as " + stem + "1.in and " + stem +
                                  "1.out, or add --tests . to run them all.",
                          .file = source});
    }
    arguments.sources = {source};
    arguments.all = true;
    arguments.shows_every_test = true;
    return grade_on(invocation, std::move(machine), std::move(problem), arguments);
}

ExitCode test_each_source(const Invocation& invocation, const GradeArguments& arguments) {
    const std::vector<std::string> sources = sources_to_test(arguments);
    ExitCode worst = ExitCode::success;
    for (const std::string& source : sources) {
        if (&source != &sources.front() && !invocation.console.wants_json()) {
            invocation.console.print("\n");
        }
        try {
            worst = std::max(worst, test_one_source(invocation, arguments, source));
        } catch (const InputError& error) {
            worst = std::max(worst, invocation.console.report(error));
        }
    }
    return worst;
}

void add_watched_files(const GradeArguments& arguments, const fs::path& source,
                       std::vector<fs::path>& files) {
    constexpr Bytes largest_watched = mebibytes(4);
    const fs::path place = place_of_tests(arguments, source);
    if (fs::is_directory(place)) {
        files.insert(files.end(), {place / "judge.yaml", place / "problem.yaml"});
        for (const package::PairedFiles& test : package::search_for_tests(place).tests) {
            files.push_back(place / test.input);
            std::ranges::transform(test.answers, std::back_inserter(files),
                                   [&](const std::string& answer) { return place / answer; });
        }
    } else {
        files.push_back(place);
    }
    Program program = toolchain::read_program(source, arguments.language, largest_watched);
    std::ranges::move(
        toolchain::add_local_headers(program, source, largest_watched, toolchain::HeaderReach::anywhere),
        std::back_inserter(files));
    if (program.is_directory) {
        std::ranges::transform(program.files, std::back_inserter(files),
                               [&](const auto& file) { return source / file.first; });
    }
}

std::vector<fs::path> watched_files(const GradeArguments& arguments) {
    std::vector<fs::path> files{"judge.yaml"};
    try {
        files.push_back(checker_in_use(arguments));
        for (const std::string& source : sources_to_test(arguments)) {
            if (std::error_code gone; !fs::is_directory(source, gone)) {
                files.emplace_back(source);
            }
            add_watched_files(arguments, source, files);
        }
    } catch (const std::exception&) {
        // The run will say what is wrong, and the list grows once that is mended.
        return files;
    }
    return files;
}

}  // namespace

ExitCode test_sources(const Invocation& invocation, const TestArguments& arguments) {
    if (!arguments.watch) {
        return test_each_source(invocation, arguments.grading);
    }
    Console& console = invocation.console;
    const bool clears =
        !console.wants_json() && ::isatty(STDOUT_FILENO) == 1 && environment_variable("TERM") != "dumb";
    ExitCode last = ExitCode::success;
    const auto run = [&] {
        console.print(clears ? "\033[H\033[2J" : "");
        try {
            last = test_each_source(invocation, arguments.grading);
        } catch (const std::exception& error) {
            last = console.report(error);
        }
        console.note("Waiting for the next save; Ctrl-C ends this.");
    };
    repeat_on_change([&] { return watched_files(arguments.grading); }, run, invocation.stop);
    return last;
}

}  // namespace judge::cli
