#pragma once

#include "judge/contest/contest.hpp"
#include "judge/queue/job_source.hpp"

namespace judge::contest {

// So that a job fits in one message of the broker.
constexpr std::size_t most_compared_sources = 5000;

// A search for similar submissions to one problem.
struct SimilarityRun {
    Time started{};
    std::size_t compared = 0;
    std::size_t left_out = 0;    // past most_compared_sources
    Number last_submission = 0;  // of the contest, when it started
    bool is_done = false;
    std::string failure{};
    queue::SimilarityReport report{};
};

// Each problem's latest run, in memory only, and for the jury only. Thread-safe. It takes one subscriber.
class SimilarityRuns final : public queue::JobSource {
public:
    explicit SimilarityRuns(Contest& contest) : contest_(contest) {}

    std::shared_ptr<void> subscribe(Subscriber subscriber) override;

    // Takes the place of the problem's last run. Does nothing while that is unfinished.
    void start(const Viewer& viewer, const std::string& problem_id);
    // Null if there has been none.
    std::shared_ptr<const SimilarityRun> latest(const Viewer& viewer, const std::string& problem_id) const;
    bool is_empty() const;

private:
    class ComparingTask;

    Contest& contest_;

    std::mutex subscriber_mutex_;
    Subscriber subscriber_;

    mutable std::mutex mutex_;
    std::map<std::string, std::shared_ptr<const SimilarityRun>> by_problem_;
    Number last_ = 0;
};

}  // namespace judge::contest
