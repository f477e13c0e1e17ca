#include "judge/grading/test_set.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "judge/base/diagnostic.hpp"
#include "judge/base/parallel.hpp"
#include "judge/base/sha256.hpp"
#include "judge/base/text.hpp"
#include "judge/grading/execution.hpp"
#include "judge/grading/package_program.hpp"
#include "judge/package/digest.hpp"
#include "judge/toolchain/source.hpp"

namespace judge::grading {
namespace {

using Hashes = std::map<std::string, std::string>;

std::vector<std::string> generated_files(const Problem& problem) {
    std::vector<std::string> files;
    for (const TestCase& test : problem.tests) {
        if (test.input.empty()) {
            files.push_back(test.name + ".in");
        }
        if (test.answer.empty()) {
            files.push_back(test.name + ".ans");
        }
    }
    return files;
}

std::map<fs::path, Program> read_makers(const Problem& problem, const Generation& generation) {
    std::map<fs::path, Program> programs{
        {generation.reference, read_solution(problem, generation.reference)}};
    for (const TestCase& test : problem.tests) {
        if (test.generator && !programs.contains(test.generator->source)) {
            programs[test.generator->source] = read_tool(problem, test.generator->source);
        }
    }
    return programs;
}

// The sources count too, so that an edit that changes the tests is noticed at once and not on another
// machine.
std::string recipe_digest(const Problem& problem, const Generation& generation) {
    Digest digest;
    for (const auto& [source, program] : read_makers(problem, generation)) {
        digest.add(toolchain::digest_of(program));
    }
    for (const TestCase& test : problem.tests) {
        if (test.generator) {
            digest.add(fmt::format("{} {} {}", test.name, test.generator->source.filename().native(),
                                   test.generator->arguments));
        }
        if (test.answer.empty()) {
            digest.add(test.name).add(package::digest_of_input(problem, test));
        }
    }
    for (const std::string& file : generated_files(problem)) {
        digest.add(file).add(generation.hashes.at(file));
    }
    return digest.hex();
}

void require_hashes(const Problem& problem, const Generation& generation) {
    for (const std::string& file : generated_files(problem)) {
        if (!generation.hashes.contains(file)) {
            throw InputError({.code = "missing-hash",
                              .message = fmt::format("the generated file {} has no hash", file),
                              .hint = "Run `judge generate` on the problem to write the hashes.",
                              .file = generation.hashes_file});
        }
    }
}

void require_match(const Hashes& made, const Generation& generation) {
    // Backwards, to meet a test's input before the answer that follows from it.
    for (auto file = made.rbegin(); file != made.rend(); ++file) {
        if (generation.hashes.at(file->first) != file->second) {
            throw JudgeError(
                {.code = "hash-mismatch",
                 .message = fmt::format("the generated file {} differs from its hash", file->first),
                 .hint = "If you changed the tests on purpose, run `judge generate`. If not, the "
                         "program that makes this file is not deterministic.",
                 .file = generation.hashes_file});
        }
    }
}

toolchain::Cache::Entry generated_entry(Workshop& workshop, const Problem& problem,
                                        const Generation& generation) {
    require_hashes(problem, generation);
    const std::string digest = recipe_digest(problem, generation);
    if (std::optional<toolchain::Cache::Entry> entry = workshop.cache.find("tests", digest)) {
        const auto intact = [&](const std::string& file) {
            return fs::exists(entry->path / file) &&
                   sha256_of_file(entry->path / file) == generation.hashes.at(file);
        };
        if (std::ranges::all_of(generated_files(problem), intact)) {
            return std::move(*entry);
        }
        workshop.cache.discard(std::move(*entry));
    }
    const auto make = [&](const fs::path& directory) {
        require_match(generate_tests(workshop, problem, directory), generation);
        return true;
    };
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `make` stores or throws
    return *workshop.cache.find_or_make("tests", digest, make, workshop.stop);
}

}  // namespace

std::vector<TestCase> tests_generated_in(const Problem& problem, const fs::path& directory) {
    std::vector<TestCase> tests = problem.tests;
    for (TestCase& test : tests) {
        test.input = test.input.empty() ? directory / (test.name + ".in") : test.input;
        test.answer = test.answer.empty() ? directory / (test.name + ".ans") : test.answer;
    }
    return tests;
}

Hashes generate_tests(Workshop& workshop, const Problem& problem, const fs::path& directory) {
    if (!problem.generation) {
        return {};
    }
    const std::map<fs::path, Program> makers = read_makers(problem, *problem.generation);
    std::map<fs::path, toolchain::Executable> built;
    std::mutex mutex;
    parallel_for(makers.size(), workshop.runner.slots(), [&](std::size_t index) {
        const auto& [source, program] = *std::next(makers.begin(), static_cast<std::ptrdiff_t>(index));
        toolchain::Executable executable = build_or_blame(workshop, program, source);
        const std::scoped_lock lock(mutex);
        built.emplace(source, std::move(executable));
    });

    Hashes hashes;
    const auto make_file = [&](const std::string& file, const fs::path& source, const TestCase& given) {
        const sandbox::RunLimits limits = package_program_limits();
        const sandbox::RunResult run =
            execute(workshop, built.at(source), given, limits, problem.allow_file_writing, workshop.stop);
        if (!run.succeeded()) {
            throw JudgeError({.code = "package-program-failed",
                              .message = std::string(
                                  trimmed(fmt::format("making {}, this program {}. {}", file,
                                                      describe_failure(run, limits), last_errors(run)))),
                              .hint = "Mend it, or tell the problem's author.",
                              .file = source});
        }
        copy_rest(run.output.get(), create_file(directory / file, read_only_mode).get());
        std::string hash = sha256_of_file(directory / file);
        const std::scoped_lock lock(mutex);
        hashes[file] = std::move(hash);
    };
    const std::vector<TestCase> complete = tests_generated_in(problem, directory);
    const fs::path& reference = problem.generation->reference;
    std::atomic<std::size_t> done = 0;
    parallel_for(complete.size(), workshop.runner.slots(), [&](std::size_t index) {
        const TestCase& test = problem.tests[index];
        if (test.generator) {
            make_file(test.name + ".in", test.generator->source,
                      {.name = test.name, .arguments = test.generator->arguments});
        }
        if (test.answer.empty()) {
            make_file(test.name + ".ans", reference, complete[index]);
        }
        workshop.progress.show("Generating tests", ++done, complete.size());
    });
    return hashes;
}

TestSet build_tests(Workshop& workshop, const Problem& problem, Selection selection) {
    const auto unwanted = [&](const TestCase& test) {
        return selection == Selection::samples && !test.is_sample();
    };
    TestSet set{.tests = problem.tests, .generated = {}};
    std::erase_if(set.tests, unwanted);
    if (set.tests.empty()) {
        throw InputError({.code = "no-samples",
                          .message = fmt::format("the problem {} has no samples", problem.id),
                          .hint = "Leave out --samples."});
    }
    if (problem.generation && !std::ranges::all_of(set.tests, &TestCase::is_complete)) {
        set.generated = generated_entry(workshop, problem, *problem.generation);
        set.tests = tests_generated_in(problem, set.generated->path);
        std::erase_if(set.tests, unwanted);
    }
    return set;
}

}  // namespace judge::grading
