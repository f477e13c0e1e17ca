#pragma once

#include "judge/contest/jobs/booklet_jobs.hpp"
#include "judge/contest/jobs/contest_jobs.hpp"
#include "judge/contest/jobs/sample_runs.hpp"
#include "judge/contest/jobs/similarity_runs.hpp"
#include "judge/contest/jobs/test_fetches.hpp"
#include "judge/queue/dispatcher.hpp"

namespace judge::contest {

// The queue of a server that has one contest, with its sources.
struct ContestQueue {
    explicit ContestQueue(Contest& contest)
        : jobs(contest),
          booklet(contest),
          sample_runs(contest),
          similarity_runs(contest),
          test_files(contest.store().directory()),
          test_fetches(test_files),
          workers(contest.read({}, [](const View& view) { return view.state.settings.worker_silence; }),
                  [this](const queue::WorkerStatus& worker) { jobs.offer_languages_of(worker); }),
          dispatcher(workers, {&jobs, &booklet, &sample_runs, &test_fetches, &similarity_runs}) {}

    // Whether it is waiting or with a worker.
    bool has(const Work& work) const { return dispatcher.has(jobs, jobs.describe(work)); }

    ContestJobs jobs;
    BookletJobs booklet;
    SampleRuns sample_runs;
    SimilarityRuns similarity_runs;
    TestFileStore test_files;
    TestFetches test_fetches;
    queue::WorkerRegistry workers;
    queue::Dispatcher dispatcher;
};

}  // namespace judge::contest
