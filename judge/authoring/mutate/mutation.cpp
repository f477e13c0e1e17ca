#include "judge/authoring/mutate/mutation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "judge/authoring/wording.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/package_program.hpp"
#include "judge/package/solutions/glob.hpp"

namespace judge::authoring {
namespace {

constexpr std::size_t random_cases_drawn = 1000;

bool is_chosen(const package::ExampleSubmission& submission, const std::string& glob) {
    return submission.is_accepted() && (package::glob_matches(glob, submission.name) ||
                                        package::glob_matches("accepted/" + glob, submission.name));
}

bool is_to_be_mutated(const Matrix& matrix, std::size_t row, const MutationOptions& options) {
    const Solution& solution = matrix.solutions()[row];
    const auto passed = [](const std::optional<Cell>& cell) {
        return cell && cell->verdict == Verdict::accepted;
    };
    return solution.is_accepted() && solution.executable &&
           grading::language_code_of(solution.source) == "cpp" &&
           std::ranges::all_of(matrix.row(row), passed) &&
           (options.solutions.empty() || std::ranges::any_of(options.solutions, [&](const std::string& glob) {
                return is_chosen(solution, glob);
            }));
}

// Takes the solutions and the kinds of change in turn, so that any budget gets a fair sample.
std::vector<Mutant> planned_mutants(const Problem& problem, const Matrix& matrix,
                                    const MutationOptions& options) {
    std::map<std::string, Mutant> shuffled;
    for (std::size_t row = 0; row < matrix.solutions().size(); ++row) {
        const Solution& solution = matrix.solutions()[row];
        const Program included = grading::with_included_files(
            problem, {.name = {}, .language = "cpp", .files = {}, .is_directory = true});
        for (const auto& [file, text] : solution.source.files) {
            if (!is_to_be_mutated(matrix, row, options) || included.files.contains(file)) {
                continue;
            }
            for (Change& change : possible_changes(text)) {
                std::string rank = sha256(fmt::format("{} {} {} {} {}", options.seed, solution.name, file,
                                                      change.offset, change.after));
                shuffled.emplace(std::move(rank), Mutant{.solution = solution.name,
                                                         .file = fs::is_directory(solution.path) ? file : "",
                                                         .source_file = file,
                                                         .change = std::move(change)});
            }
        }
    }
    std::map<std::pair<std::string, ChangeKind>, std::size_t> taken;
    std::multimap<std::size_t, const Mutant*> by_round;
    for (const auto& [rank, mutant] : shuffled) {
        by_round.emplace(taken[{mutant.solution, mutant.change.kind}]++, &mutant);
    }
    std::vector<Mutant> mutants;
    std::ranges::transform(by_round, std::back_inserter(mutants),
                           [](const auto& entry) { return *entry.second; });
    return mutants;
}

std::vector<const TestCase*> quickest_first(const Matrix& matrix) {
    std::multimap<Seconds, const TestCase*> by_time;
    for (std::size_t column = 0; column < matrix.tests().size(); ++column) {
        Seconds time{};
        for (std::size_t row = 0; row < matrix.solutions().size(); ++row) {
            const std::optional<Cell>& cell = matrix.row(row)[column];
            time += cell && matrix.solutions()[row].is_accepted() ? cell->cpu_time : Seconds{};
        }
        by_time.emplace(time, &matrix.tests()[column]);
    }
    std::vector<const TestCase*> tests;
    std::ranges::transform(by_time, std::back_inserter(tests),
                           [](const auto& entry) { return entry.second; });
    return tests;
}

// Made once for all survivors, so that each costs one run an input. Takes at most a fifth of the budget.
std::vector<RandomCase> draw_cases(const ProblemContext& tools, const Matrix& matrix, const CaseMaker& maker,
                                   const MutationOptions& options) {
    const Stopwatch watch;
    std::set<std::string> known;
    for (const TestCase& test : matrix.tests()) {
        known.insert(sha256_of_file(test.input));
    }
    std::mutex mutex;
    std::vector<RandomCase> cases(random_cases_drawn);
    parallel_for(cases.size(), tools.jobs(), [&](std::size_t index) {
        if (watch.elapsed() > options.time / 5) {
            return;
        }
        tools.context.progress.show("Drawing random inputs", index, cases.size());
        RandomCase drawn = maker.draw(case_seed(options.seed, index));
        if (const std::scoped_lock lock(mutex); !known.insert(sha256(drawn.input)).second) {
            return;
        }
        maker.add_answer(drawn);
        cases[index] = std::move(drawn);
    });
    std::erase_if(cases, [](const RandomCase& drawn) { return drawn.origin.empty(); });
    return cases;
}

void report_wrong_mutant(const Problem& problem, const Solution& solution, const Mutant& mutant,
                         const Counterexample& found, Findings& findings) {
    findings.fail(
        {.code = "weak-tests",
         .message = fmt::format("the tests accept {} with {} at column {}, which gets {} on this input: {}",
                                solution.name, describe_change(mutant.change), mutant.change.column,
                                code_of(found.result.verdict), found.result.message),
         .hint = fmt::format("Add the test: judge stress {} {} --seed {} --save",
                             shell_word(problem.directory.native()),
                             shell_word(mutant.cached_source.native()), found.the_case.seed),
         .file = mutant.file.empty() ? solution.path : solution.path / mutant.file,
         .line = mutant.change.line},
        excerpt(found.the_case.input, kibibytes(1)));
}

void try_mutants(const ProblemContext& tools, const Matrix& matrix, const MutationOptions& options,
                 MutationReport& report, Findings& findings) {
    const Stopwatch watch;
    const Problem& problem = tools.problem;
    std::vector<Mutant> mutants = planned_mutants(problem, matrix, options);
    report.possible = mutants.size();
    std::optional<CaseMaker> maker;
    std::vector<RandomCase> cases;
    if (problem.generation && !problem.generation->stress.empty() && !mutants.empty()) {
        const fs::path& reference = problem.generation->reference;
        maker.emplace(
            tools,
            grading::build_or_blame(tools.context, grading::read_solution(problem, reference), reference),
            reference);
        cases = draw_cases(tools, matrix, *maker, options);
        report.stress_cases = cases.size();
    }
    const auto original_of = [&](const Mutant& mutant) -> const Solution& {
        return *std::ranges::find(matrix.solutions(), mutant.solution,
                                  [](const Solution& one) { return one.name; });
    };
    MutantJudge judge(tools, quickest_first(matrix), maker ? &*maker : nullptr, std::move(cases));
    std::vector<std::optional<Mutant>> decided(mutants.size());
    parallel_for(mutants.size(), tools.jobs(), [&](std::size_t index) {
        if (index == 0 || watch.elapsed() < options.time) {
            judge.decide(decided[index].emplace(mutants[index]), original_of(mutants[index]));
            tools.context.progress.show("Trying mutants", index + 1, mutants.size());
        }
    });
    for (std::optional<Mutant>& mutant : decided) {
        if (mutant) {
            report.tried.push_back(std::move(*mutant));
        }
    }
    std::ranges::stable_sort(report.tried, {}, [](const Mutant& one) {
        return std::tie(one.solution, one.file, one.change.offset);
    });
    for (const Mutant& mutant : report.tried) {
        if (mutant.counterexample) {
            report_wrong_mutant(problem, original_of(mutant), mutant, *mutant.counterexample, findings);
        }
    }
}

}  // namespace

std::size_t MutationReport::count_compiling(ChangeKind kind) const {
    return static_cast<std::size_t>(std::ranges::count_if(tried, [&](const Mutant& mutant) {
        return mutant.change.kind == kind && mutant.status != MutantStatus::does_not_compile;
    }));
}

void require_mutable_solutions(const std::vector<package::ExampleSubmission>& submissions,
                               const MutationOptions& options) {
    for (const std::string& glob : options.solutions) {
        if (std::ranges::none_of(submissions,
                                 [&](const auto& submission) { return is_chosen(submission, glob); })) {
            throw InputError({.code = "usage",
                              .message = fmt::format("--mutate: \"{}\" matches no accepted solution", glob),
                              .hint = "Name it as the matrix does, like accepted/a.cpp."});
        }
    }
}

MutationReport run_mutants(const ProblemContext& tools, const Matrix& matrix, const MutationOptions& options,
                           Findings& findings) {
    const Stopwatch watch;
    MutationReport report;
    try {
        try_mutants(tools, matrix, options, report, findings);
    } catch (const SearchError& error) {
        findings.fail(error.diagnostic(), excerpt(error.failed_case.input, kibibytes(1)));
    } catch (const JudgeError& error) {
        if (error.diagnostic().code != "package-program-failed") {
            throw;
        }
        findings.fail(error.diagnostic());
    }
    report.wall_time = watch.elapsed();
    return report;
}

}  // namespace judge::authoring
