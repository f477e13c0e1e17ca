#pragma once

#include "judge/contest/state/transaction.hpp"

// What is still to be judged or checked, and what becomes of the results.
namespace judge::contest {

Job job_for(const Submission& submission, Number rejudge = 0);
Job job_for(JobKind kind, const ContestProblem& problem);
Job job_for(const Language& language);
// All that the records show to be outstanding, for a server that starts.
std::vector<Job> open_jobs(const ContestState& state);

// Of a job that is neither a judging nor a trial; null while there is none.
const CheckResult* check_result_of(const ContestState& state, const Job& job);
// Nothing while it is still to be inferred.
std::optional<Millis> time_limit_of(const ContestState& state, const ContestProblem& problem);
// Whether a worker could start on this problem's submissions.
bool is_judgeable(const ContestState& state, const ContestProblem& problem);

// Null if the job is no longer wanted, or has no problem.
const ContestProblem* problem_of(const ContestState& state, const Job& job);
bool is_wanted(const ContestState& state, const Job& job);

// A result that is not wanted changes nothing. One with a failure is a judge error.
void record_result(Transaction& transaction, const Job& job, const std::string& revision, Time started,
                   const JobResult& result);

// Verifies every problem and language afresh.
void start_preflight(Transaction& transaction);
// Verifies it unless the start is near or past, when that would compete with the teams.
void queue_early_check(Transaction& transaction, const ContestProblem& problem);
// Adds a problem, or replaces the one with its id.
void put_problem(Transaction& transaction, const ContestProblem& problem);
// Those that are new.
void offer_languages(Transaction& transaction, const std::vector<Language>& languages);

}  // namespace judge::contest
