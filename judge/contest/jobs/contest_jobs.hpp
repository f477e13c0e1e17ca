#pragma once

#include "judge/contest/contest.hpp"
#include "judge/queue/job_source.hpp"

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

private:
    std::vector<std::shared_ptr<queue::Task>> tasks_for(const std::vector<Work>& work) const;

    Contest& contest_;
};

// For a team's submissions and sample runs, which share its turns. Those that count go first.
queue::Priority priority_of(const Settings& settings, ParticipationKind kind);
// Nothing while the problem's time limit is still to be inferred.
std::optional<queue::PackageRef> judgeable_package(const ContestState& state, const ContestProblem& problem);
// Whether a problem or a candidate may have become judgeable.
bool changes_problems(const Commit& commit);
bool is_judging_paused(const Contest& contest);

}  // namespace judge::contest
