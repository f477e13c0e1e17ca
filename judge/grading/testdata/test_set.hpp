#pragma once

#include <map>
#include <optional>
#include <vector>

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"

namespace judge::grading {

// Tests whose files all exist, for as long as this does.
struct TestSet {
    std::vector<TestCase> tests;
    std::optional<toolchain::Cache::Entry> generated;
    std::shared_ptr<const TemporaryDirectory> cleaned{};
};

enum class Selection { all, samples };

// Generates what is missing, through the cache. Throws JudgeError if that fails or differs from its hash, and
// InputError if it has no hash in a format that pins them.
TestSet build_tests(JudgeContext& context, const Problem& problem, Selection selection);

// Points the tests at clean copies of the files that have a byte-order mark, UTF-16 or CRLF, so that no run
// has to look for those again.
void normalise_tests(JudgeContext& context, TestSet& set);

// Generates afresh into `directory`, whatever the pinned hashes say, and returns each new file's hash.
std::map<std::string, std::string> generate_tests(JudgeContext& context, const Problem& problem,
                                                  const fs::path& directory);
// The problem's tests, with their generated files in `directory`.
std::vector<TestCase> tests_generated_in(const Problem& problem, const fs::path& directory);

}  // namespace judge::grading
