#pragma once

#include "judge/contest/state/transaction.hpp"

// What is still to be judged or checked, and what becomes of the results.
namespace judge::contest {

Job job_for(const Submission& submission, Number rejudge = 0);
Job job_for(JobKind kind, const ContestProblem& problem);
Job job_for(const Language& language);
// All that the records show to be outstanding, for a server that starts.
std::vector<Job> open_jobs(const Ledger& ledger);

// Of a job that is neither a judging nor a trial; null while there is none.
const Finding* finding_of(const Ledger& ledger, const Job& job);
// Nothing while it is still to be inferred.
std::optional<Millis> time_limit_of(const Ledger& ledger, const ContestProblem& problem);
// Whether a worker could start on this problem's submissions.
bool is_judgeable(const Ledger& ledger, const ContestProblem& problem);

// Null if the job is no longer wanted, or has no problem.
const ContestProblem* problem_of(const Ledger& ledger, const Job& job);
bool is_wanted(const Ledger& ledger, const Job& job);

// A result that is not wanted changes nothing. One with a failure is a judge error.
void record_result(Edit& edit, const Job& job, const std::string& edition, Time started,
                   const JobResult& result);

// Verifies every problem and language afresh.
void start_preflight(Edit& edit);
// Verifies it unless the start is near or past, when that would compete with the teams.
void queue_early_check(Edit& edit, const ContestProblem& problem);
// Adds a problem, or replaces the one with its id.
void put_problem(Edit& edit, const ContestProblem& problem);
// Those that are new.
void offer_languages(Edit& edit, const std::vector<Language>& languages);

}  // namespace judge::contest
