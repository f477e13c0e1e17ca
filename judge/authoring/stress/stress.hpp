#pragma once

#include "judge/authoring/stress/saving.hpp"
#include "judge/authoring/stress/search.hpp"
#include "judge/authoring/stress/several/breaking_inputs.hpp"

namespace judge::authoring {

struct StressOptions {
    std::vector<fs::path> sources;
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

// What a search starts from.
struct StressSetting {
    fs::path reference{};
    Limits limits{};
    std::vector<Diagnostic> warnings{};
    bool is_repeatable = true;
};

// Where an input went.
struct KeptInput {
    fs::path cached_input{};
    std::optional<SavedTest> saved{};
    std::string why_not_saved{};
};

// The input that it keeps is that of `found` or `broken`.
struct StressReport : SearchResult, StressSetting, KeptInput {
    // The search for a shorter input among a given generator's later seeds.
    std::size_t further_seeds = 0;
    Bytes generated_size{};  // of the shortest, before any shrinking
};

struct SeveralReport : BreakingSearch, StressSetting {
    std::vector<KeptInput> kept{};  // one for each of `inputs`
    fs::path broken_input{};        // in the cache
};

// Looks for an input on which the one source fails. The same seed gives the same first find with any number
// of jobs. Throws InputError for a given program that does not compile.
StressReport stress(grading::JudgeContext& context, Problem problem, const StressOptions& options);
// Looks for the fewest inputs that break the most of the sources.
SeveralReport stress_several(grading::JudgeContext& context, Problem problem, const StressOptions& options);

}  // namespace judge::authoring
