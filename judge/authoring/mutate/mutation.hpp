#pragma once

#include "judge/authoring/matrix/matrix.hpp"
#include "judge/authoring/mutate/mutant.hpp"

namespace judge::authoring {

struct MutationOptions {
    Seconds time{60};                      // no mutant is started after it
    std::vector<std::string> solutions{};  // globs; empty for every accepted solution
    std::uint32_t seed = 1;
};

struct MutationReport {
    std::size_t possible = 0;
    std::vector<Mutant> tried{};
    // The random inputs that each survivor met, leaving out tests. Nothing if the plan cannot make any.
    std::optional<std::size_t> stress_cases{};
    Seconds wall_time{};

    std::size_t count(MutantStatus status) const {
        return static_cast<std::size_t>(std::ranges::count(tried, status, &Mutant::status));
    }
    std::size_t count_compiling(ChangeKind kind) const;
};

// Throws InputError for a glob that matches no accepted solution.
void require_mutable_solutions(const std::vector<package::ExampleSubmission>& submissions,
                               const MutationOptions& options);

// Changes the accepted solutions that passed, and reports each mutant that passes too and can be shown wrong.
MutationReport run_mutants(const ProblemContext& tools, const Matrix& matrix, const MutationOptions& options,
                           Findings& findings);

}  // namespace judge::authoring
