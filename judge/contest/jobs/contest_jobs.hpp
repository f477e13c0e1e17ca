#pragma once

#include "judge/contest/contest.hpp"
#include "judge/queue/job_source.hpp"
#include "judge/queue/worker_status.hpp"

namespace judge::contest {

// The categories under which the queue counts gradings.
constexpr const char* submission_category = "submission";
constexpr const char* rejudge_category = "rejudge";

// The work that a contest waits for, as tasks for the queue.
class ContestJobs final : public queue::JobSource {
public:
    explicit ContestJobs(Contest& contest) : contest_(contest) {}

    std::shared_ptr<void> subscribe(Subscriber subscriber) override;

    queue::TaskInfo describe(const Work& work) const;
    // Lets teams use the languages of a worker that has joined. A failure is only logged.
    void offer_languages_of(const queue::WorkerStatus& worker) const;

private:
    std::vector<std::shared_ptr<queue::Task>> tasks_for(const std::vector<Work>& work) const;

    Contest& contest_;
};

// A team's submissions and sample runs share its turns.
std::string fairness_key(const ContestState& state, const std::string& team_id);
// Nothing while the problem's time limit is still to be inferred.
std::optional<queue::PackageRef> judgeable_package(const ContestState& state, const ContestProblem& problem);
// Whether a problem or a candidate may have become judgeable.
bool changes_problems(const Commit& commit);
bool is_judging_paused(const Contest& contest);

}  // namespace judge::contest
