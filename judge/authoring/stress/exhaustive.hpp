#pragma once

#include "judge/authoring/matrix/run_cache.hpp"
#include "judge/authoring/problem_context.hpp"

namespace judge::authoring {

// Every `parts`th batch, starting with the `part`th.
struct Slice {
    std::size_t part = 1;
    std::size_t parts = 1;
};

struct ExhaustiveReport {
    bool agreed = false;
    std::vector<std::string> solutions{};
    std::vector<Seconds> cpu_times{};  // of each solution, on the batches that were run now
    std::size_t batches_total = 0;
    std::size_t batches_checked = 0;
    std::size_t batches_reused = 0;
    std::uint64_t cases = 0;  // in the checked batches
    Seconds wall_time{};
};

// Throws InputError unless the plan describes a domain with a batch in this slice.
const Domain& require_domain(const Problem& problem, Slice slice);

// The domain's solutions must agree on all of it. Stops at the first batch that shows a fault.
ExhaustiveReport check_domain(const ProblemContext& tools, RunCache& run_cache,
                              const std::vector<Solution>& solutions, Slice slice, Findings& findings);

}  // namespace judge::authoring
