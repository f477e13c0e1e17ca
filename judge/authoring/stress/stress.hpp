#pragma once

#include "judge/authoring/stress/counterexample.hpp"
#include "judge/authoring/stress/saving.hpp"

namespace judge::authoring {

struct StressOptions {
    fs::path source;
    fs::path against{};  // empty for the package's reference
    std::string language{};
    std::uint32_t seed = 0;
    Seconds time{10};
    std::optional<std::size_t> most_cases{};
    bool save = false;
};

struct StressReport {
    fs::path reference;
    std::size_t tried = 0;
    Seconds search_time{};
    // At most one of these two, whose input is kept in `kept_input`.
    std::optional<Counterexample> found{};
    std::optional<SearchError> broken{};
    fs::path cached_input{};
    std::optional<SavedTest> saved{};
    std::string why_not_saved{};
};

// Looks for an input on which the source fails. The same seed gives the same find with any number of jobs.
// Throws InputError for a source that does not compile.
StressReport stress(grading::JudgeContext& context, Problem problem, const StressOptions& options);

}  // namespace judge::authoring
