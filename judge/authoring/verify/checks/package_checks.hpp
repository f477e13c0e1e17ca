#pragma once

#include "judge/authoring/matrix/run_cache.hpp"
#include "judge/authoring/problem_context.hpp"
#include "judge/grading/testdata/test_set.hpp"

// The checks of `judge verify` that need no solution. docs/verify.md lists their codes.
namespace judge::authoring {

struct CheckedTests {
    grading::TestSet set;
    std::optional<TemporaryDirectory> unpinned{};  // holds generated files that are not in the cache
};

// Generators must be deterministic and match their hashes. Returns all the tests that could be had even so.
// With `quick`, tests that match their hashes are not made a second time.
CheckedTests check_generation(const ProblemContext& tools, RunCache& run_cache, Findings& findings,
                              bool quick);

// Tests must pass the input validators, and data/invalid_input must not.
void check_inputs(const ProblemContext& tools, RunCache& run_cache, const std::vector<TestCase>& tests,
                  Findings& findings);

// The checker must refuse junk without failing, and decide data/valid_output and invalid_output rightly.
void check_checker(const ProblemContext& tools, RunCache& run_cache, const std::vector<TestCase>& tests,
                   Findings& findings);

// Each .interaction file must be a dialogue that the interactor holds, and accepts, on that test.
void check_interactions(const ProblemContext& tools, const std::vector<TestCase>& tests, Findings& findings);

// Duplicates, answers that are nearly all equal, encodings.
void check_data(const ProblemContext& tools, const std::vector<TestCase>& tests, Findings& findings);

void check_tolerances(const Problem& problem, const std::vector<TestCase>& tests, Findings& findings);

// The cases of data/`folder`; a mistake in their settings or their generators is a finding.
grading::TestSet validation_tests(const ProblemContext& tools, const fs::path& folder, Findings& findings);

// What no sound validator or checker accepts.
std::string binary_junk();

}  // namespace judge::authoring
