#pragma once

#include "judge/contest/state/transaction.hpp"

// What is still to be judged or checked.
namespace judge::contest {

// All that the records show to be outstanding, for a server that starts.
std::vector<Work> outstanding_work(const ContestState& state);
bool is_wanted(const ContestState& state, const Grading& grading);

// Null while there is none.
template <typename Check>
const CheckResult* check_result_of(const ContestState& state, const Check& check) {
    return state.check_results.find(check_result_id(check));
}

// Nothing while it is still to be inferred.
std::optional<Millis> time_limit_of(const ContestState& state, const ContestProblem& problem);
// Whether a worker could start on this problem's submissions.
bool is_judgeable(const ContestState& state, const ContestProblem& problem);

// Verifies every problem and language afresh.
void start_preflight(Transaction& transaction);
// Verifies it unless the start is near or past, when that would compete with the teams.
void request_early_check(Transaction& transaction, const ContestProblem& problem);
// Adds a problem, or replaces the one with its id.
void put_problem(Transaction& transaction, const ContestProblem& problem);
// For a server that starts: checks the languages before the contest, and the problems well before it.
void request_startup_checks(Transaction& transaction);

struct PackageRequest {
    std::string problem_id{};
    std::string label{};          // empty to keep the problem's, or to take the first free letter
    std::optional<Time> opens{};  // for a new one
    PackageFacts package{};
    std::optional<ContestProblem> restored{};  // the rest of a problem that was removed
};

// Refuses a label that another problem has.
void require_free_label(const ContestState& state, const std::string& problem_id, const std::string& label);
// Gives a problem this package, or adds one after the others.
void put_package(Transaction& transaction, const PackageRequest& request);
// Those that are new.
void offer_languages(Transaction& transaction, const std::vector<Language>& languages);

}  // namespace judge::contest
