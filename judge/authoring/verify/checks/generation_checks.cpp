#include <fmt/format.h>

#include "judge/authoring/verify/checks/package_checks.hpp"
#include "judge/authoring/wording.hpp"
#include "judge/base/text/text.hpp"
#include "judge/grading/run/package_program.hpp"

namespace judge::authoring {
namespace {

using FileHashes = std::map<std::string, std::string>;

bool generation_may_read_clock(const Problem& problem, const Generation& generation) {
    std::set<fs::path> generators;
    for (const TestCase& test : problem.tests) {
        if (test.generator) {
            generators.insert(test.generator->source);
        }
    }
    return (!generation.reference.empty() &&
            may_read_clock(grading::read_solution(problem, generation.reference))) ||
           std::ranges::any_of(generators, [&](const fs::path& source) {
               return may_read_clock(grading::read_tool(problem, source));
           });
}

void compare_two_generations(const Problem& problem, const Generation& generation, const FileHashes& first,
                             const FileHashes& second, Findings& findings) {
    const auto differs = [&](const std::string& file) {
        return first.contains(file) && first.at(file) != second.at(file);
    };
    std::map<fs::path, std::vector<std::string>> by_maker;
    for (const TestCase& test : problem.tests) {
        if (test.generator && differs(test.name + ".in")) {
            by_maker[test.generator->source].push_back(test.name + ".in");
        } else if (differs(test.name + ".ans")) {
            by_maker[generation.reference].push_back(test.name + ".ans");
        }
    }
    for (const auto& [maker, files] : by_maker) {
        findings.fail(
            {.code = "nondeterministic-generator",
             .message = fmt::format("two runs of this program made {} differently", listed(files)),
             .hint = "Draw every random value from a seed among its arguments, as judge_random.hpp does.",
             .file = maker});
    }
}

void compare_with_pins(const Generation& generation, const FileHashes& first, const FileHashes& second,
                       Findings& findings) {
    std::vector<std::string> unpinned;
    std::vector<std::string> changed;
    for (const auto& [file, hash] : first) {
        if (!generation.hashes.contains(file)) {
            unpinned.push_back(file);
        } else if (generation.hashes.at(file) != hash && second.at(file) == hash) {
            changed.push_back(file);
        }
    }
    if (!unpinned.empty()) {
        findings.fail({.code = "missing-hash",
                       .message = "there is no hash for " + listed(unpinned),
                       .hint = "Run `judge generate` on the problem to write the hashes.",
                       .file = generation.hashes_file});
    }
    if (!changed.empty()) {
        findings.fail({.code = "hash-mismatch",
                       .message = "what is generated now differs from the hash for " + listed(changed),
                       .hint = "If you changed the tests on purpose, run `judge generate`.",
                       .file = generation.hashes_file});
    }
}

void warn_of_unused_hashes(const Problem& problem, const Generation& generation, Findings& findings) {
    FileHashes unused = generation.hashes;
    for (const TestCase& test : problem.tests) {
        unused.erase(test.input.empty() ? test.name + ".in" : "");
        unused.erase(test.answer.empty() ? test.name + ".ans" : "");
    }
    if (!unused.empty()) {
        findings.warn({.code = "unused-hash",
                       .message = fmt::format("{} is pinned but not generated ({} in all)",
                                              unused.begin()->first, counted(unused.size(), "such file")),
                       .hint = "Run `judge generate` on the problem, if you removed the test on purpose.",
                       .file = generation.hashes_file});
    }
}

// Those that `grade` would use, if they match their hashes.
std::optional<grading::TestSet> pinned_tests(const ProblemContext& tools) {
    try {
        return grading::build_tests(tools.context, tools.problem, grading::Selection::all);
    } catch (const DiagnosedError& error) {
        if (error.diagnostic().code != "missing-hash" && error.diagnostic().code != "hash-mismatch") {
            throw;
        }
        return std::nullopt;
    }
}

CheckedTests generate_and_compare(const ProblemContext& tools, const Generation& generation,
                                  RunCache& run_cache, Findings& findings, bool quick) {
    const Problem& problem = tools.problem;
    std::optional<grading::TestSet> pinned = pinned_tests(tools);
    const std::string recipe = pinned && pinned->generated ? pinned->generated->path.filename() : "";
    if (pinned && (quick || recipe.empty() || generation.hashes_file.empty() || run_cache.find(recipe))) {
        return {.set = std::move(*pinned)};
    }
    const auto make_in = [&](const TemporaryDirectory& directory) {
        if (generation_may_read_clock(problem, generation)) {
            wait_for_next_second();
        }
        return grading::generate_tests(tools.context, problem, directory.path());
    };
    TemporaryDirectory directory(tools.context.cache.scratch(), "tests-");
    const FileHashes first = make_in(directory);
    if (pinned && std::ranges::includes(generation.hashes, first)) {
        run_cache.keep(recipe, {});
        return {.set = std::move(*pinned)};
    }
    const FileHashes second = make_in(TemporaryDirectory(tools.context.cache.scratch(), "tests-"));
    compare_two_generations(problem, generation, first, second, findings);
    compare_with_pins(generation, first, second, findings);
    return {.set = {.tests = grading::tests_generated_in(problem, directory.path()), .generated = {}},
            .unpinned = std::move(directory)};
}

}  // namespace

CheckedTests check_generation(const ProblemContext& tools, RunCache& run_cache, Findings& findings,
                              bool quick) {
    const Problem& problem = tools.problem;
    if (problem.generation) {
        warn_of_unused_hashes(problem, *problem.generation, findings);
        try {
            return generate_and_compare(tools, *problem.generation, run_cache, findings, quick);
        } catch (const InputError& error) {
            findings.fail(error.diagnostic());
        } catch (const JudgeError& error) {
            if (error.diagnostic().code != "package-program-failed") {
                throw;
            }
            findings.fail(error.diagnostic());
        }
    }
    CheckedTests written{.set = {.tests = problem.tests, .generated = {}}};
    std::erase_if(written.set.tests, [](const TestCase& test) { return !test.is_complete(); });
    return written;
}

}  // namespace judge::authoring
