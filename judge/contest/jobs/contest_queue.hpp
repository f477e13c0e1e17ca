#pragma once

#include "judge/contest/jobs/booklet_jobs.hpp"
#include "judge/contest/jobs/contest_jobs.hpp"
#include "judge/contest/jobs/judging_pool.hpp"
#include "judge/contest/jobs/sample_runs.hpp"
#include "judge/contest/jobs/similarity_runs.hpp"
#include "judge/contest/jobs/test_fetches.hpp"

namespace judge::contest {

// One contest's sources of jobs, which have a share of the pool while this lives.
class ContestQueue {
public:
    ContestQueue(Contest& contest, JudgingPool& the_pool);

    // Whether it is waiting or with a worker.
    bool has(const Work& work) const { return pool.dispatcher.has(jobs, jobs.describe(work)); }
    bool has_tasks() const;
    // Lets teams use the languages that the pool has gained. One thread at a time.
    void offer_new_languages();

    JudgingPool& pool;
    ContestJobs jobs;
    BookletJobs booklet;
    SampleRuns sample_runs;
    SimilarityRuns similarity_runs;
    TestFetches test_fetches;

private:
    Contest& contest_;
    std::size_t offered_languages_ = 0;
    std::vector<queue::JobSource*> sources_;
    std::shared_ptr<void> offering_;
    std::shared_ptr<void> attached_;
};

}  // namespace judge::contest
