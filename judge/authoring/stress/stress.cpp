#include "judge/authoring/stress/stress.hpp"

#include <atomic>
#include <variant>

#include "judge/authoring/shrink/shrinker.hpp"
#include "judge/authoring/verify/time_limit.hpp"
#include "judge/base/parallel.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::authoring {
namespace {

// Beyond these, only an input on which something fails is validated.
constexpr std::size_t cases_always_validated = 50;

Program read_given(const Problem& problem, const fs::path& path, std::string_view language) {
    // One of the package's own solutions may use its constants.
    std::error_code unreadable;
    if (fs::exists(path, unreadable) && is_beneath(fs::canonical(path), problem.submissions)) {
        return grading::read_solution(problem, path, language);
    }
    return grading::with_included_files(problem,
                                        toolchain::read_program(path, language, problem.limits.code));
}

toolchain::Executable build_given(const ProblemContext& tools, const Program& program, const fs::path& path) {
    toolchain::Build build = tools.context.compiler.build(program, tools.problem.limits);
    if (!build.executable) {
        throw InputError({.code = "compile-error",
                          .message = "this program does not compile: " + build.compilation.failure,
                          .hint = "`judge grade` shows all that the compiler says.",
                          .file = path});
    }
    return std::move(*build.executable);
}

CaseMaker package_maker(const ProblemContext& tools, const fs::path& reference) {
    return {
        tools,
        grading::build_or_blame(tools.context, grading::read_solution(tools.problem, reference), reference),
        reference};
}

// The solution that writes the answers, unless that is the one under test and there is another.
fs::path choose_reference(const Problem& problem, const Program& source) {
    const fs::path& usual = require_stress_plan(problem).reference;
    if (grading::read_solution(problem, usual).files == source.files) {
        for (const package::ExampleSubmission& other : package::read_submissions(problem).all) {
            if (other.is_accepted() && other.path != usual && toolchain::language_of(other.path) != nullptr) {
                return other.path;
            }
        }
    }
    return usual;
}

using Failure = std::variant<Counterexample, SearchError>;

// The earliest failure among the cases from `first` to before `end`. Each program runs on all of them before
// the next does, since a sandbox starts the same program again sooner than another.
std::optional<std::pair<std::size_t, Failure>> try_block(const ProblemContext& tools, const CaseMaker& maker,
                                                         const toolchain::Executable& program,
                                                         std::uint32_t seed, std::size_t first,
                                                         std::size_t end) {
    std::optional<std::pair<std::size_t, Failure>> failure;
    std::vector<RandomCase> cases(end - first);
    const auto for_each_case = [&](const auto& step) {
        for (std::size_t index = first; index < (failure ? failure->first : end); ++index) {
            try {
                step(index, cases[index - first]);
            } catch (const SearchError& error) {
                failure.emplace(index, error);
            }
        }
    };
    for_each_case([&](std::size_t index, RandomCase& drawn) {
        drawn = maker.draw(case_seed(seed, index));
        if (index < cases_always_validated) {
            maker.require_valid(drawn);
        }
    });
    for_each_case([&](std::size_t, RandomCase& drawn) { maker.add_answer(drawn); });
    for_each_case([&](std::size_t index, const RandomCase& drawn) {
        if (std::optional<Counterexample> found = try_case(tools, maker, program, drawn)) {
            failure.emplace(index, std::move(*found));
        }
    });
    return failure;
}

// A block that was started is finished, and the earliest failure counts.
void search(const ProblemContext& tools, const CaseMaker& maker, const toolchain::Executable& program,
            const StressOptions& options, StressReport& report) {
    constexpr Seconds time_for_a_block{0.05};
    const Stopwatch watch;
    std::mutex mutex;
    std::map<std::size_t, Failure> failures;
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> ended = false;
    const std::size_t most = options.most_cases.value_or(SIZE_MAX);
    parallel_for(tools.jobs(), tools.jobs(), [&](std::size_t) {
        while (!ended && next < most && (next == 0 || watch.elapsed() < options.time)) {
            const std::size_t done_by_each = next / tools.jobs();
            const std::size_t size =
                1 + static_cast<std::size_t>(static_cast<double>(done_by_each) *
                                             (time_for_a_block / (watch.elapsed() + time_for_a_block)));
            const std::size_t first = std::min(most, next.fetch_add(size));
            try {
                if (auto failure =
                        try_block(tools, maker, program, options.seed, first, std::min(most, first + size))) {
                    const std::scoped_lock lock(mutex);
                    failures.insert(std::move(*failure));
                    ended = true;
                }
            } catch (...) {
                ended = true;
                throw;
            }
            tools.context.progress.show(
                "Trying random inputs",
                static_cast<std::size_t>(std::min(1.0, watch.elapsed() / options.time) * 100), 100);
        }
    });
    report.search_time = watch.elapsed();
    report.tried = failures.empty() ? std::min(next.load(), most) : failures.begin()->first + 1;
    if (failures.empty()) {
        return;
    }
    if (const auto* found = std::get_if<Counterexample>(&failures.begin()->second)) {
        report.found = shrunk(tools, maker, program, *found, shrinking_time);
    } else {
        report.broken = std::get<SearchError>(failures.begin()->second);
    }
}

// A test's answer always comes from the package's reference, whatever the search compared with.
void save_find(const ProblemContext& tools, const toolchain::Executable& program, RandomCase found,
               StressReport& report) {
    const CaseMaker official = package_maker(tools, require_stress_plan(tools.problem).reference);
    try {
        official.add_answer(found);
        if (report.reference != official.reference_path() && !try_case(tools, official, program, found)) {
            report.why_not_saved =
                "by the package's own answer the source is right here, so settle first which is wrong";
            return;
        }
        report.saved = save_test(tools, found.input, found.answer);
    } catch (const DiagnosedError& error) {
        report.why_not_saved = cause_and_remedy(error);
    }
}

}  // namespace

StressReport stress(grading::JudgeContext& context, Problem problem, const StressOptions& options) {
    require_stress_plan(problem);
    const Program source = read_given(problem, options.source, options.language);
    problem = with_time_limit(context, std::move(problem));
    ProblemContext tools(context, problem);
    require_plain_runs(tools, "stress");
    for (const Finding& build_failure : tools.validators.build_failures()) {
        if (build_failure.severity == Severity::error) {
            throw JudgeError(build_failure.diagnostic);
        }
    }
    tools.checker.build();
    const toolchain::Executable program = build_given(tools, source, options.source);
    StressReport report{.reference =
                            options.against.empty() ? choose_reference(problem, source) : options.against};
    const CaseMaker maker =
        options.against.empty()
            ? package_maker(tools, report.reference)
            : CaseMaker(
                  tools,
                  build_given(tools, read_given(problem, options.against, options.language), options.against),
                  options.against);
    search(tools, maker, program, options, report);
    if (report.broken) {
        report.cached_input = cache_input(tools, report.broken->failed_case.input);
    } else if (report.found) {
        const RandomCase found = report.found->the_case;
        report.cached_input = cache_input(tools, found.input);
        if (options.save) {
            save_find(tools, program, found, report);
        }
    }
    return report;
}

}  // namespace judge::authoring
