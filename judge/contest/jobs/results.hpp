#pragma once

#include "judge/contest/state/transaction.hpp"
#include "judge/queue/job.hpp"

// What becomes of the workers' results.
namespace judge::contest {

// The circumstances in which a worker was given a submission.
struct GradingAttempt {
    Grading grading{};
    std::string revision{};  // of its problem
    Time started{};
};

// A result with a failure is a judge error. One that is no longer wanted, or whose problem has been replaced
// since, changes nothing.
void record_judgement(Transaction& transaction, const GradingAttempt& attempt,
                      const queue::JobResult& result);

void record_check(Transaction& transaction, const PreparationCheck& check, const queue::JobResult& result);
void record_check(Transaction& transaction, const PreflightCheck& check, const queue::JobResult& result);
void record_check(Transaction& transaction, const LanguageCheck& check, const queue::JobResult& result);
void record_check(Transaction& transaction, const ClassReportCheck& check, const queue::JobResult& result);

}  // namespace judge::contest
