#include "judge/authoring/matrix/time_limit.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "judge/authoring/matrix/timing.hpp"
#include "judge/base/codecs/sha256.hpp"
#include "judge/grading/testdata/test_set.hpp"
#include "judge/package/digest.hpp"
#include "judge/toolchain/cache/file_facts.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::authoring {
namespace {

std::vector<package::ExampleSubmission> lower_bounds_of(const Problem& problem) {
    std::vector<package::ExampleSubmission> submissions = package::read_submissions(problem).all;
    std::erase_if(submissions, [](const package::ExampleSubmission& submission) {
        return std::ranges::none_of(submission.expectations, &package::Expectation::bounds_limit_from_below);
    });
    return submissions;
}

std::string time_limit_key(toolchain::Cache& cache, const Problem& problem) {
    Digest digest;
    digest.add(package::digest_of(problem, toolchain::RememberingHasher{cache}))
        .add(fmt::format("time limit {} {}", problem.timing.accepted_to_limit,
                         problem.timing.resolution.count()));
    for (const package::ExampleSubmission& submission : lower_bounds_of(problem)) {
        try {
            const Program program = read_example(problem, submission);
            digest.add(program.language).add(toolchain::digest_of(program));
            digest.add(
                toolchain::find_tool(toolchain::language_named(program.language).compiler).value_or(""));
        } catch (const InputError& error) {
            digest.add(error.diagnostic().code);
        }
        for (const package::Expectation& rule : submission.expectations) {
            digest.add(rule.bounds_limit_from_below() ? rule.tests : "");
        }
    }
    return digest.hex();
}

std::optional<Seconds> measure_time_limit(grading::JudgeContext& context, Problem problem,
                                          RunCache& run_cache) {
    spdlog::debug("inferring the time limit from the solutions");
    problem.input_validators.clear();
    const std::vector<Solution> solutions = build_solutions(context, problem, lower_bounds_of(problem));
    ProblemContext tools(context, std::move(problem));
    const grading::TestSet set = grading::build_tests(context, tools.problem, grading::Selection::all);
    tools.checker.build();
    Matrix matrix(tools, run_cache, solutions, set.tests);
    Timing timing{.inferred = true, .rules = tools.problem.timing};
    return infer_limit(tools, matrix, timing);
}

}  // namespace

Problem with_time_limit(grading::JudgeContext& context, Problem problem) {
    if (problem.timing.limit_is_stated || problem.submit_answer) {
        return problem;
    }
    RunCache run_cache(context, problem, true);
    const std::optional<RunCache::Record> known = run_cache.find(time_limit_key(context.cache, problem));
    const std::optional<Seconds> limit =
        known ? Seconds(std::stod(known->at(0))) : measure_time_limit(context, problem, run_cache);
    if (!limit) {
        throw InputError(
            {.code = "no-time-limit",
             .message = "no time limit is stated, and no accepted solution ran to infer one from",
             .hint = "Give one with --time-limit, or run `judge verify` on the problem to see why.",
             .file = problem.manifest()});
    }
    if (!known) {
        remember_time_limit(context.cache, run_cache, problem, *limit);
    }
    problem.limits.time = *limit;
    problem.timing.limit_is_stated = true;
    return problem;
}

void remember_time_limit(toolchain::Cache& cache, RunCache& run_cache, const Problem& problem,
                         Seconds limit) {
    run_cache.keep(time_limit_key(cache, problem), {fmt::format("{}", limit.count())});
}

}  // namespace judge::authoring
