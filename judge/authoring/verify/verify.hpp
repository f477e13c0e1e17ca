#pragma once

#include "judge/authoring/matrix/timing.hpp"
#include "judge/authoring/mutate/mutation.hpp"
#include "judge/authoring/stress/exhaustive.hpp"
#include "judge/authoring/verify/bounds/coverage.hpp"
#include "judge/authoring/verify/checks/verdict_checks.hpp"

namespace judge::authoring {

struct VerifyOptions {
    bool strict = false;
    bool reuse = true;
    bool quick = false;  // only whether each solution shows its label
    std::optional<Slice> exhaustive{};
    std::optional<MutationOptions> mutants{};
};

struct Verification {
    bool ok = false;
    bool quick = false;
    std::string problem_id;
    std::string problem_name;
    std::string problem_digest;
    std::vector<std::string> tests;
    std::vector<SolutionReport> solutions;
    Timing timing;
    std::optional<BoundsReport> bounds;  // nothing if no validator tells its bounds
    std::optional<ExhaustiveReport> exhaustive;
    std::optional<MutationReport> mutation;
    Findings findings;  // errors first

    std::size_t count_runs(bool reused) const;
};

// Checks a package and its solutions against each other, and writes only to the cache. What is wrong with the
// package is a finding; a request that it cannot serve is an InputError.
Verification verify(grading::JudgeContext& context, const Problem& problem, const VerifyOptions& options);

}  // namespace judge::authoring
