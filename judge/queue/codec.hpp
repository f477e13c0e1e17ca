#pragma once

#include "judge/base/text/json.hpp"
#include "judge/queue/job.hpp"
#include "judge/queue/worker_status.hpp"

// The only place where jobs and their reports are JSON. A report is stored in the form in which it is sent,
// so its `decode` must also read what earlier releases stored. Each `decode` throws for JSON of another
// shape.
namespace judge::queue {

Json encode(const Ticket& ticket);
Json encode(const JobResult& result);
Json encode(const WorkerStatus& status);
void decode(const Json& json, Ticket& ticket);
void decode(const Json& json, JobResult& result);
void decode(const Json& json, WorkerStatus& status);

Json encode(const JudgingReport& report);
Json encode(const Difference& difference);
Json encode(const Preparation& preparation);
Json encode(const PackageFinding& finding);
Json encode(const PackageVerification& verification);
Json encode(const CheckOutcome& outcome);
Json encode(const ClassReportFile& file);
void decode(const Json& json, JudgingReport& report);
void decode(const Json& json, Preparation& preparation);
void decode(const Json& json, PackageVerification& verification);
void decode(const Json& json, CheckOutcome& outcome);
void decode(const Json& json, ClassReportFile& file);

Json encode(const FindSimilar& job);
Json encode(const SimilarityReport& report);
void decode(const Json& json, FindSimilar& job);
void decode(const Json& json, SimilarityReport& report);

// The tests in the form of a report's `tests`, each with its ordinal.
Json encode_tests(const std::vector<TestResult>& tests, const JudgingReport& report);

}  // namespace judge::queue
