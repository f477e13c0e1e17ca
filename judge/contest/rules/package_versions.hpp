#pragma once

#include "judge/contest/rules/judging.hpp"

// The packages that problems do not have at present. An upload is a candidate, which workers check while
// teams still get the package in use. A package that is replaced or removed stays, so that an admin can go
// back to it.
namespace judge::contest {

// The candidate first, and then the newest first.
std::vector<PackageVersion> versions_of(const ContestState& state, const std::string& problem_id);
// The problem as it would be with that version.
ContestProblem problem_with(const ContestState& state, const PackageVersion& version);

enum class PackageCheck {
    running,
    passed,
    failed,    // its verification found errors
    unusable,  // its tests or its time limit cannot be made
};
PackageCheck check_of(const ContestState& state, const ContestProblem& problem);
// What the candidates wait for.
std::vector<Work> candidate_checks(const ContestState& state);

// It takes the place of the problem's earlier candidate.
void propose_package(Transaction& transaction, const PackageRequest& request);
// A candidate that has not passed its check is refused, unless it is forced. An unusable one always is.
void use_version(Transaction& transaction, const std::string& problem_id, const std::string& hash,
                 bool is_forced);
void discard_candidate(Transaction& transaction, const std::string& problem_id, const std::string& hash);

void relabel_problem(Transaction& transaction, const std::string& problem_id, const std::string& label);
// Refused once it has submissions. Its clarifications become general ones.
void remove_problem(Transaction& transaction, const std::string& problem_id);

// For whatever adds, replaces or removes a problem. Either may be null.
void note_change_of_package(Transaction& transaction, const ContestProblem* before,
                            const ContestProblem* after);

}  // namespace judge::contest
