#pragma once

#include "judge/authoring/stress/saving.hpp"
#include "judge/authoring/stress/search.hpp"

namespace judge::authoring {

struct StressOptions {
    fs::path source;
    fs::path against{};    // empty for the package's reference
    fs::path generator{};  // empty for those of the package's plan
    fs::path validator{};  // in addition to the package's
    std::string language{};
    // Reads the source and the brute force.
    std::function<Program(const fs::path&, std::string_view language)> read_source{};
    SearchBudget budget{};
    bool save = false;
    std::string test_prefix{};  // for a loose test with no numbering to follow
};

struct StressReport : SearchResult {
    fs::path reference{};
    Limits limits{};
    std::vector<Diagnostic> warnings{};
    bool is_repeatable = true;
    // The search for a shorter input among a given generator's later seeds.
    std::size_t further_seeds = 0;
    Bytes generated_size{};   // of the shortest, before any shrinking
    fs::path cached_input{};  // that of `found` or `broken`
    std::optional<SavedTest> saved{};
    std::string why_not_saved{};
};

// Looks for an input on which the source fails. The same seed gives the same first find with any number of
// jobs. Throws InputError for a given program that does not compile.
StressReport stress(grading::JudgeContext& context, Problem problem, const StressOptions& options);

}  // namespace judge::authoring
