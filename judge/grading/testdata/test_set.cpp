#include "judge/grading/testdata/test_set.hpp"

#include <fcntl.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/parallel.hpp"
#include "judge/grading/run/execution.hpp"
#include "judge/grading/testdata/test_making.hpp"
#include "judge/package/digest.hpp"
#include "judge/toolchain/cache/file_facts.hpp"
#include "judge/toolchain/source/source.hpp"

namespace judge::grading {
namespace {

using Hashes = std::map<std::string, std::string>;

std::vector<std::string> generated_files(std::span<const TestCase> tests) {
    std::vector<std::string> files;
    for (const TestCase& test : tests) {
        if (test.input.empty()) {
            files.push_back(test.name + ".in");
        }
        if (test.answer.empty()) {
            files.push_back(test.name + ".ans");
        }
    }
    return files;
}

// The sources count too, so that an edit that changes the tests is noticed at once and not on another
// machine.
std::string recipe_digest(JudgeContext& context, const Problem& problem, std::span<const TestCase> tests,
                          const Hashes& pinned) {
    const toolchain::RememberingHasher hasher{context.cache};
    Digest digest;
    digest.add(problem.input_file).add(problem.output_file);
    if (problem.is_olympiad_task()) {
        // It covers a header around the inputs, and the way in which the solution is run.
        digest.add(package::digest_of(problem, hasher));
    }
    if (problem.interactive || problem.most_passes > 1) {
        digest.add("dialogue");
    }
    for (const auto& [source, program] : read_makers(problem, tests)) {
        digest.add(program.language).add(toolchain::digest_of(program));
    }
    for (const TestCase& test : tests) {
        if (const std::optional<GeneratorCall>& call = test.generator) {
            digest
                .add(fmt::format("{} {} {}", test.name,
                                 call->source.lexically_relative(problem.directory).native(),
                                 call->arguments))
                .add(call->output_file);
            if (call->seed) {
                digest.add(fmt::format("{} {}", *call->seed, call->attempts));
            }
        }
        if (test.answer.empty()) {
            digest.add(test.name).add(package::digest_of_input(problem, test, hasher));
            if (!test.answered_by.empty()) {
                digest.add(test.answered_by.lexically_relative(problem.directory).native());
            }
        }
    }
    for (const std::string& file : generated_files(tests)) {
        digest.add(file).add(pinned.contains(file) ? pinned.at(file) : "");
    }
    return digest.hex();
}

void require_hashes(const Problem& problem, const Generation& generation) {
    for (const std::string& file : generated_files(problem.tests)) {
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
    for (const auto& [file, hash] :
         std::vector<std::pair<std::string, std::string>>(made.rbegin(), made.rend())) {
        if (generation.hashes.at(file) != hash) {
            throw JudgeError({.code = "hash-mismatch",
                              .message = fmt::format("the generated file {} differs from its hash", file),
                              .hint =
                                  "If you changed the tests on purpose, run `judge generate`. If not, the "
                                  "program that makes this file is not deterministic.",
                              .file = generation.hashes_file});
        }
    }
}

toolchain::Cache::Entry stored_tests(JudgeContext& context, const std::string& digest,
                                     const std::function<void(const fs::path&)>& fill) {
    const auto make = [&](const fs::path& directory) {
        fill(directory);
        // The cache takes an entry of no size for a damaged one, and every answer may be empty.
        write_file(directory / "recipe", digest);
        return true;
    };
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): `make` stores or throws
    return *context.cache.find_or_make("tests", digest, make, context.stop);
}

toolchain::Cache::Entry pinned_entry(JudgeContext& context, const Problem& problem,
                                     const Generation& generation) {
    require_hashes(problem, generation);
    const std::string digest = recipe_digest(context, problem, problem.tests, generation.hashes);
    if (std::optional<toolchain::Cache::Entry> entry = context.cache.find("tests", digest)) {
        const auto intact = [&](const std::string& file) {
            return fs::exists(entry->path / file) && toolchain::RememberingHasher{context.cache}(
                                                         entry->path / file) == generation.hashes.at(file);
        };
        if (std::ranges::all_of(generated_files(problem.tests), intact)) {
            return std::move(*entry);
        }
        context.cache.discard(std::move(*entry));
    }
    return stored_tests(context, digest, [&](const fs::path& directory) {
        require_match(generate_tests(context, problem, directory), generation);
    });
}

// With no hashes to check, only the wanted tests need be made.
toolchain::Cache::Entry unpinned_entry(JudgeContext& context, const Problem& problem,
                                       std::span<const TestCase> tests) {
    return stored_tests(context, recipe_digest(context, problem, tests, {}),
                        [&](const fs::path& directory) { make_tests(context, problem, tests, directory); });
}

void complete_all_in(const fs::path& directory, std::vector<TestCase>& tests) {
    for (TestCase& test : tests) {
        test = completed_in(directory, std::move(test));
    }
}

}  // namespace

std::vector<TestCase> tests_generated_in(const Problem& problem, const fs::path& directory) {
    std::vector<TestCase> tests = problem.tests;
    complete_all_in(directory, tests);
    return tests;
}

Hashes generate_tests(JudgeContext& context, const Problem& problem, const fs::path& directory) {
    if (!problem.generation) {
        return {};
    }
    make_tests(context, problem, problem.tests, directory);
    const std::vector<std::string> files = generated_files(problem.tests);
    Hashes hashes;
    for (const std::string& file : files) {
        hashes[file];
    }
    parallel_for(files.size(), context.runner.slots(), [&](std::size_t index) {
        hashes.at(files[index]) = sha256_of_file(directory / files[index]);
    });
    return hashes;
}

void normalise_tests(JudgeContext& context, TestSet& set) {
    std::size_t copies = 0;
    const auto normalise = [&](fs::path& file, bool& is_verbatim) {
        if (file.empty() || std::exchange(is_verbatim, true)) {
            return;
        }
        Descriptor cleaned;
        toolchain::check_unless_passed(context.cache, "is plain text", file, [&] {
            cleaned = cleaned_test_file(open_file(file, O_RDONLY));
            return !cleaned;
        });
        if (cleaned) {
            if (!set.cleaned) {
                set.cleaned = std::make_shared<TemporaryDirectory>(context.cache.scratch(), "tests-");
            }
            file = set.cleaned->path() / std::to_string(++copies);
            copy_rest(cleaned.get(), create_file(file, read_only_mode).get());
        }
    };
    for (TestCase& test : set.tests) {
        normalise(test.input, test.verbatim_input);
        normalise(test.answer, test.verbatim_answer);
    }
}

TestSet build_tests(JudgeContext& context, const Problem& problem, Selection selection) {
    TestSet set{.tests = problem.tests, .generated = {}};
    std::erase_if(set.tests,
                  [&](const TestCase& test) { return selection == Selection::samples && !test.is_sample(); });
    if (set.tests.empty()) {
        throw InputError({.code = "no-samples",
                          .message = fmt::format("the problem {} has no samples", problem.id),
                          .hint = "Leave out --samples."});
    }
    if (problem.generation && !std::ranges::all_of(set.tests, &TestCase::is_complete)) {
        set.generated = problem.generation->hashes_file.empty()
                            ? unpinned_entry(context, problem, set.tests)
                            : pinned_entry(context, problem, *problem.generation);
        complete_all_in(set.generated->path, set.tests);
    }
    return set;
}

}  // namespace judge::grading
