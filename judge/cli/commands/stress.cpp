#include "judge/cli/commands/stress.hpp"

#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>
#include <random>
#include <utility>

#include "judge/base/text/text.hpp"
#include "judge/cli/machine.hpp"
#include "judge/cli/report/stress_report.hpp"
#include "judge/cli/testing/own_tests.hpp"
#include "judge/cli/testing/submission.hpp"
#include "judge/package/loose/loose.hpp"
#include "judge/package/loose/test_search.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::cli {
namespace {

[[noreturn]] void refuse_stress_usage(std::string message) {
    throw InputError({.code = "usage",
                      .message = std::move(message),
                      .hint = "Use `judge stress SOURCE --against SOURCE --generator SOURCE`, or `judge "
                              "stress PROBLEM SOURCE`."});
}

// One word alone is the source, and so is a first word that names a source file.
StressArguments with_source_in_place(StressArguments arguments) {
    std::error_code unreadable;
    const bool is_source = fs::is_regular_file(arguments.problem, unreadable) &&
                           toolchain::language_of(arguments.problem) != nullptr;
    if (!arguments.problem.empty() && (arguments.sources.empty() || is_source)) {
        arguments.sources.insert(arguments.sources.begin(), std::exchange(arguments.problem, {}));
    }
    if (arguments.sources.empty() || std::ranges::count(arguments.sources, "") > 0) {
        refuse_stress_usage("SOURCE is required");
    }
    if (arguments.problem.empty() && arguments.against.empty() && arguments.generator.empty()) {
        refuse_stress_usage("a source needs either a problem before it, or --against and --generator");
    }
    return arguments;
}

void require_own_programs(const StressArguments& arguments) {
    if (arguments.against.empty()) {
        refuse_stress_usage("with no package, --against must name a brute force");
    }
    if (arguments.generator.empty()) {
        refuse_stress_usage("with no package, --generator must name a program that prints a random input");
    }
}

bool has_tests_to_follow(const fs::path& folder) {
    try {
        return package::holds_loose_tests(folder) && !package::search_for_tests(folder).tests.empty();
    } catch (const InputError& error) {
        // The search itself needs none, so it can go on in a huge home directory.
        spdlog::warn("not looking at the tests here: {}", printable_line(error.what()));
        return false;
    }
}

// The loose tests around the source, with their settings, or else a problem with no tests yet.
Problem problem_beside(const fs::path& source) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(source).parent_path());
    if (!fs::is_directory(folder) || !has_tests_to_follow(folder)) {
        return package::read_loose_settings(folder);
    }
    Problem problem = package::read_loose_tests(folder);
    keep_own_tests(problem, source);
    return problem;
}

Problem problem_to_stress(const Invocation& invocation, const StressArguments& arguments) {
    Problem problem = arguments.problem.empty() ? problem_beside(arguments.sources.front())
                                                : load_problem(invocation, arguments.problem);
    apply_overrides(problem, arguments.overrides);
    return problem;
}

std::uint32_t first_seed(const StressArguments& arguments) {
    return arguments.seed.value_or(arguments.generator.empty() ? std::random_device()() >> 1U : 1);
}

std::vector<fs::path> helpers_of(const StressArguments& arguments) {
    std::vector<fs::path> helpers(arguments.sources.begin() + 1, arguments.sources.end());
    helpers.insert(helpers.end(), {arguments.against, arguments.generator, arguments.validator});
    return helpers;
}

ExitCode report_several(Console& console, const StressArguments& arguments, std::uint32_t seed,
                        const authoring::SeveralReport& report) {
    if (console.wants_json()) {
        console.print_json(several_json(arguments, seed, report));
    } else {
        console.print(several_text(console, arguments, seed, report));
    }
    for (const authoring::KeptInput& kept : report.kept) {
        if (!kept.why_not_saved.empty()) {
            console.note("judge: not saved: " + printable_line(kept.why_not_saved));
        }
    }
    if (report.broken) {
        return ExitCode::judge_error;
    }
    return report.inputs.empty() ? ExitCode::success : ExitCode::rejected;
}

}  // namespace

ExitCode stress(const Invocation& invocation, StressArguments arguments) {
    Console& console = invocation.console;
    arguments = with_source_in_place(std::move(arguments));
    const Problem problem = problem_to_stress(invocation, arguments);
    const bool is_loose = authoring::is_loose(problem);
    if (is_loose) {
        require_own_programs(arguments);
    }
    // With --cases alone, the count is what ends the search.
    const Seconds usual_time = arguments.cases ? Seconds(86'400) : authoring::SearchBudget{}.time;
    const authoring::StressOptions options{
        .sources = {arguments.sources.begin(), arguments.sources.end()},
        .against = arguments.against,
        .generator = arguments.generator,
        .validator = arguments.validator,
        .language = arguments.language,
        .read_source =
            [&](const fs::path& path, std::string_view language) {
                return read_submission(path, language, arguments.defines, problem.limits.code);
            },
        .budget = {.seed = first_seed(arguments),
                   .time = arguments.seconds ? Seconds(*arguments.seconds) : usual_time,
                   .most_cases = arguments.cases},
        .save = arguments.save || (is_loose && !arguments.no_save),
        .test_prefix = arguments.problem.empty()
                           ? own_test_prefix(arguments.sources.front(), helpers_of(arguments))
                           : ""};
    Machine machine(invocation);
    if (options.sources.size() > 1) {
        return report_several(console, arguments, options.budget.seed,
                              authoring::stress_several(machine.context, problem, options));
    }
    const authoring::StressReport report = authoring::stress(machine.context, problem, options);
    if (console.wants_json()) {
        console.print_json(stress_json(arguments, options.budget.seed, report));
    } else {
        console.print(stress_text(console, arguments, options.budget.seed, report));
    }
    if (!report.why_not_saved.empty()) {
        console.note("judge: not saved: " + printable_line(report.why_not_saved));
    }
    if (report.broken) {
        return ExitCode::judge_error;
    }
    return report.found ? ExitCode::rejected : ExitCode::success;
}

}  // namespace judge::cli
