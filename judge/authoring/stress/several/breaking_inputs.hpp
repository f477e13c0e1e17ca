#pragma once

#include <map>
#include <span>

#include "judge/authoring/stress/search.hpp"

// The search for few inputs that together break many programs.
namespace judge::authoring {

// A valid input, and how it breaks some of the programs.
struct BreakingInput {
    RandomCase the_case;
    std::map<std::size_t, TestResult> failures{};  // by the program's index
    Bytes original_size{};
    Shrinking shrinking = Shrinking::no_validator;
};

struct BreakingSearch {
    std::size_t tried = 0;
    Seconds search_time{};
    std::vector<BreakingInput> inputs{};  // each adds at least as many programs as the next
    std::optional<SearchError> broken{};  // which ended the search early
};

// Searches until one input breaks all, or the budget is spent. Of the inputs that it met, it gives the fewest
// that break all that any of them does. If the count of cases ends it, the number of jobs has no effect.
BreakingSearch search_for_breaking_inputs(const ProblemContext& tools, const CaseMaker& maker,
                                          std::span<const toolchain::Executable> programs,
                                          const SearchBudget& budget);

// Shrinks each input so that it still breaks the same programs in the same ways, and drops any that is no
// longer needed.
std::vector<BreakingInput> shrunk_together(const ProblemContext& tools, const CaseMaker& maker,
                                           std::span<const toolchain::Executable> programs,
                                           std::vector<BreakingInput> inputs);

}  // namespace judge::authoring
