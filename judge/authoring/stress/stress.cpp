#include "judge/authoring/stress/stress.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "judge/authoring/matrix/time_limit.hpp"
#include "judge/authoring/shrink/shrinker.hpp"
#include "judge/authoring/stress/generator_check.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::authoring {
namespace {

// One of the programs that the command line names.
struct GivenProgram {
    std::string role;
    fs::path path;
    bool is_solution = false;
    Program source{};
    toolchain::Executable executable{};

    bool is_given() const { return !path.empty(); }
};

struct GivenPrograms {
    std::vector<GivenProgram> solutions;
    GivenProgram against;
    GivenProgram generator;
    GivenProgram validator;
};

Program read_given_solution(const Problem& problem, const StressOptions& options, const fs::path& path,
                            std::string_view language) {
    // One of the package's own solutions may use its constants.
    std::error_code unreadable;
    if (!is_loose(problem) && fs::exists(path, unreadable) &&
        is_beneath(fs::canonical(path), problem.submissions)) {
        return grading::read_solution(problem, path, language);
    }
    return grading::with_included_files(problem, options.read_source(path, language));
}

// --language is not meant for a brute force whose name says that it is in another.
std::string language_of_against(const StressOptions& options) {
    const bool fits = options.language.empty() || toolchain::language_of(options.against) == nullptr ||
                      toolchain::is_source(toolchain::language_named(options.language), options.against);
    return fits ? options.language : "";
}

GivenPrograms read_given_programs(const Problem& problem, const StressOptions& options) {
    GivenPrograms given{.solutions = {},
                        .against = {.role = options.generator.empty() ? "the reference" : "the brute force",
                                    .path = options.against,
                                    .is_solution = true},
                        .generator = {.role = "the generator", .path = options.generator},
                        .validator = {.role = "the validator", .path = options.validator}};
    for (const fs::path& path : options.sources) {
        given.solutions.push_back({.role = "the solution",
                                   .path = path,
                                   .is_solution = true,
                                   .source = read_given_solution(problem, options, path, options.language)});
    }
    if (given.against.is_given()) {
        given.against.source =
            read_given_solution(problem, options, options.against, language_of_against(options));
    }
    for (GivenProgram* tool : {&given.generator, &given.validator}) {
        if (tool->is_given()) {
            // With a folder in front, so that the headers beside it are found.
            tool->source =
                grading::read_tool(problem, tool->path.has_parent_path() ? tool->path : "." / tool->path);
        }
    }
    return given;
}

void build_given_programs(const ProblemContext& tools, GivenPrograms& given) {
    std::vector<GivenProgram*> all(given.solutions.size());
    std::ranges::transform(given.solutions, all.begin(), [](GivenProgram& one) { return &one; });
    all.insert(all.end(), {&given.against, &given.generator, &given.validator});
    std::erase_if(all, [](const GivenProgram* one) { return !one->is_given(); });
    parallel_for(all.size(), tools.jobs(), [&](std::size_t index) {
        GivenProgram& one = *all[index];
        toolchain::Build build = tools.context.compiler.build(
            one.source, one.is_solution ? tools.problem.limits : grading::limits_for_tools());
        if (!build.executable) {
            throw InputError({.code = "compile-error",
                              .message = one.role + " does not compile: " + build.compilation.failure,
                              .hint = "`judge run` on this file shows all that the compiler says.",
                              .file = one.path});
        }
        one.executable = std::move(*build.executable);
    });
}

// The solution that writes the answers comes first.
std::vector<fs::path> reference_solutions(const Problem& problem) {
    std::vector<fs::path> paths;
    if (is_loose(problem)) {
        return paths;
    }
    if (problem.generation && !problem.generation->reference.empty()) {
        paths.push_back(problem.generation->reference);
    }
    for (const package::ExampleSubmission& one : package::read_submissions(problem).all) {
        if (one.is_accepted() && std::ranges::count(paths, one.path) == 0 &&
            toolchain::language_of(one.path) != nullptr) {
            paths.push_back(one.path);
        }
    }
    return paths;
}

// The first, unless that is the one under test and there is another.
fs::path choose_reference(const Problem& problem, const Program& source) {
    const std::vector<fs::path> paths = reference_solutions(problem);
    if (paths.empty()) {
        throw InputError({.code = "no-reference",
                          .message = "the problem has no accepted solution to compare with",
                          .hint = "Give a brute force with --against."});
    }
    return paths.size() > 1 && grading::read_solution(problem, paths[0]).files == source.files ? paths[1]
                                                                                               : paths[0];
}

toolchain::Executable build_reference(const ProblemContext& tools, const fs::path& path) {
    return grading::build_or_blame(tools.context, grading::read_solution(tools.problem, path), path);
}

// Takes the executables of the brute force and the generator.
CaseMaker case_maker_for(const ProblemContext& tools, GivenPrograms& given) {
    const bool is_own = given.against.is_given();
    const fs::path path =
        is_own ? given.against.path : choose_reference(tools.problem, given.solutions.front().source);
    toolchain::Executable reference =
        is_own ? std::move(given.against.executable) : build_reference(tools, path);
    if (!given.generator.is_given()) {
        return {tools, std::move(reference), path};
    }
    return {
        tools, std::move(reference), path, is_own ? given.against.role : "the reference",
        GivenGenerator{.path = given.generator.path, .executable = std::move(given.generator.executable)}};
}

// Also at once, since a search may be long.
void add_warning(StressSetting& report, Diagnostic warning) {
    spdlog::warn("{}. {}", printable_line(warning.located_message()), warning.hint);
    report.warnings.push_back(std::move(warning));
}

void calibrate_validator(ProblemContext& tools, const fs::path& path, const std::string& valid_input,
                         StressSetting& report) {
    const MemoryFile input(valid_input);
    TestCase test = tools.new_test();
    test.input = input.path();
    if (const std::optional<std::string> passed = tools.validators.calibrate_given(test)) {
        add_warning(
            report,
            {.code = "lax-validator",
             .message = fmt::format("the validator accepts {}, so it is not trusted with shrinking", *passed),
             .hint = "Make it check the whole format, and exit with 1 or 43 on any other input.",
             .file = path});
    }
}

// A test's answer comes from the package's reference if there is one, whatever the search compared with.
void save_find(const ProblemContext& tools, const CaseMaker& maker, const toolchain::Executable& program,
               RandomCase found, const std::string& prefix, KeptInput& report) {
    try {
        if (const std::vector<fs::path> references = reference_solutions(tools.problem);
            !references.empty()) {
            const CaseMaker official(tools, build_reference(tools, references.front()), references.front(),
                                     {});
            official.add_answer(found);
            if (maker.reference_path() != official.reference_path() &&
                !try_case(tools, official, program, found)) {
                report.why_not_saved =
                    "by the package's own answer the source is right here, so settle first which is wrong";
                return;
            }
        }
        report.saved = save_test(tools, found.input, found.answer, prefix);
    } catch (const DiagnosedError& error) {
        report.why_not_saved = cause_and_remedy(error);
    }
}

void require_stressable(const ProblemContext& tools) {
    const Problem& problem = tools.problem;
    // Named files are no obstacle here.
    if (problem.interactive || problem.most_passes > 1 || problem.submit_answer) {
        require_plain_runs(tools, "stress");
    }
    for (const Finding& failure : tools.validators.build_failures()) {
        if (failure.severity == Severity::error) {
            throw JudgeError(failure.diagnostic);
        }
    }
}

GivenPrograms read_for_search(const Problem& problem, const StressOptions& options) {
    if (options.generator.empty()) {
        require_stress_plan(problem);
    }
    return read_given_programs(problem, options);
}

// Builds all that a search needs.
CaseMaker prepare_search(ProblemContext& tools, GivenPrograms& given, const StressOptions& options,
                         StressSetting& setting) {
    require_stressable(tools);
    tools.checker.build();
    build_given_programs(tools, given);
    if (given.validator.is_given()) {
        tools.validators.add_given(options.validator, {.source = given.validator.source,
                                                       .executable = std::move(given.validator.executable)});
    }
    CaseMaker maker = case_maker_for(tools, given);
    setting.reference = maker.reference_path();
    setting.limits = tools.problem.limits;
    if (given.generator.is_given()) {
        if (auto warning =
                check_generator(maker, given.generator.source, options.generator, options.budget.seed)) {
            setting.is_repeatable = warning->code != unrepeatable_generator_code;
            add_warning(setting, std::move(*warning));
        }
    }
    return maker;
}

}  // namespace

StressReport stress(grading::JudgeContext& context, Problem problem, const StressOptions& options) {
    GivenPrograms given = read_for_search(problem, options);
    ProblemContext tools(context, with_time_limit(context, std::move(problem)));
    StressReport report;
    const CaseMaker maker = prepare_search(tools, given, options, report);
    const toolchain::Executable& program = given.solutions.front().executable;
    static_cast<SearchResult&>(report) = search_for_failure(tools, maker, program, options.budget);
    if (report.broken) {
        report.cached_input = cache_input(tools, report.broken->failed_case.input);
    }
    if (!report.found) {
        return report;
    }
    Counterexample found = *report.found;
    if (given.generator.is_given()) {
        report.further_seeds = search_for_shorter(tools, maker, program, options.budget, report.tried, found);
    }
    report.generated_size = {found.the_case.input.size()};
    calibrate_validator(tools, options.validator, found.the_case.input, report);
    found = shrunk(tools, maker, program, std::move(found), shrinking_time);
    report.cached_input = cache_input(tools, found.the_case.input);
    if (options.save) {
        save_find(tools, maker, program, found.the_case, options.test_prefix, report);
    }
    report.found = std::move(found);
    return report;
}

SeveralReport stress_several(grading::JudgeContext& context, Problem problem, const StressOptions& options) {
    GivenPrograms given = read_for_search(problem, options);
    ProblemContext tools(context, with_time_limit(context, std::move(problem)));
    SeveralReport report;
    const CaseMaker maker = prepare_search(tools, given, options, report);
    std::vector<toolchain::Executable> programs;
    programs.reserve(given.solutions.size());
    for (GivenProgram& solution : given.solutions) {
        programs.push_back(std::move(solution.executable));
    }
    BreakingSearch& search = report;
    search = search_for_breaking_inputs(tools, maker, programs, options.budget);
    if (search.broken) {
        report.broken_input = cache_input(tools, search.broken->failed_case.input);
    } else if (!search.inputs.empty()) {
        calibrate_validator(tools, options.validator, search.inputs.front().the_case.input, report);
        search.inputs = shrunk_together(tools, maker, programs, std::move(search.inputs));
    }
    for (const BreakingInput& input : search.inputs) {
        KeptInput& kept =
            report.kept.emplace_back(KeptInput{.cached_input = cache_input(tools, input.the_case.input)});
        if (options.save && !search.broken) {
            save_find(tools, maker, programs[input.failures.begin()->first], input.the_case,
                      options.test_prefix, kept);
        }
    }
    return report;
}

}  // namespace judge::authoring
