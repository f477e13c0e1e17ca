#pragma once

#include "judge/authoring/shrink/counterexample.hpp"

namespace judge::authoring {

// Beyond these, only an input on which something fails is validated.
constexpr std::size_t cases_always_validated = 50;

struct SearchBudget {
    std::uint32_t seed = 0;
    Seconds time{10};
    std::optional<std::size_t> most_cases{};
};

struct SearchResult {
    std::size_t tried = 0;
    std::size_t distinct = 0;  // only meaningful if nothing failed
    Seconds search_time{};
    // At most one of these two.
    std::optional<Counterexample> found{};
    std::optional<SearchError> broken{};
};

// Stops at the earliest case on which something fails, which is the same with any number of jobs.
SearchResult search_for_failure(const ProblemContext& tools, const CaseMaker& maker,
                                const toolchain::Executable& program, const SearchBudget& budget);

// Goes on for a while after the `tried` cases that led to `found`, and puts the shortest input with the same
// verdict in its place. That needs no validator, as the generator made it. Returns how many more it drew.
std::size_t search_for_shorter(const ProblemContext& tools, const CaseMaker& maker,
                               const toolchain::Executable& program, const SearchBudget& budget,
                               std::size_t tried, Counterexample& found);

}  // namespace judge::authoring
