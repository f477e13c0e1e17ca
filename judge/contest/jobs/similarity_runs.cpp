#include "judge/contest/jobs/similarity_runs.hpp"

#include <algorithm>
#include <atomic>
#include <set>

#include "judge/contest/request_error.hpp"

namespace judge::contest {
namespace {

void require_jury_for_similarity(const Viewer& viewer) {
    if (!viewer.is_jury()) {
        throw RequestError(ErrorKind::forbidden, "only the jury may compare submissions",
                           "Log in as a judge.");
    }
}

// Where not all fit, the earlier kinds go first.
enum class Relevance { latest, latest_elsewhere, earlier, spare };

// Each different source of each team, and each team's latest for every other problem.
std::vector<std::pair<Relevance, const Submission*>> sources_to_compare(const ContestState& state,
                                                                        const std::string& problem_id) {
    std::vector<std::pair<Relevance, const Submission*>> chosen;
    std::set<std::pair<std::string_view, std::string_view>> tried_problems;
    std::set<std::pair<std::string_view, std::string_view>> sent_sources;
    for (Number id = state.submissions.last(); id > 0; --id) {
        const Submission& it = state.submissions.at(id);
        if (it.language == outputs_language) {
            continue;
        }
        const bool is_latest = tried_problems.emplace(it.team_id, it.problem_id).second;
        if (it.problem_id == problem_id && sent_sources.emplace(it.team_id, it.source_hash).second) {
            chosen.emplace_back(is_latest ? Relevance::latest : Relevance::earlier, &it);
        } else if (is_latest) {
            chosen.emplace_back(Relevance::latest_elsewhere, &it);
        }
    }
    // Other problems get at most a quarter of the room, if this one needs the rest.
    std::size_t elsewhere = 0;
    for (auto& [relevance, submission] : chosen) {
        if (relevance == Relevance::latest_elsewhere && ++elsewhere > most_compared_sources / 4) {
            relevance = Relevance::spare;
        }
    }
    std::ranges::stable_sort(chosen, {}, &std::pair<Relevance, const Submission*>::first);
    return chosen;
}

queue::FindSimilar similarity_job(const View& view, const std::string& problem_id, SimilarityRun& run) {
    const ContestProblem& problem = view.problem(problem_id);
    queue::FindSimilar job{.package = {.problem_id = problem.id, .hash = problem.package.hash}};
    std::map<std::string, std::size_t> teams;
    std::map<std::string, std::size_t> problems{{problem_id, 0}};
    for (const auto& [relevance, it] : sources_to_compare(view.state, problem_id)) {
        const bool fits = job.sources.size() < most_compared_sources;
        (fits ? run.compared : run.left_out) += it->problem_id == problem_id ? 1U : 0U;
        if (fits) {
            job.sources.push_back(
                {.submission = it->id,
                 .source = {.hash = it->source_hash, .language = it->language},
                 .author = teams.emplace(it->team_id, teams.size()).first->second,
                 .problem = problems.emplace(it->problem_id, problems.size()).first->second});
        }
    }
    // So that the first of a pair is the one that was sent first.
    std::ranges::sort(job.sources, {}, &queue::ComparedSource::submission);
    run.started = view.now;
    run.last_submission = view.state.submissions.last();
    return job;
}

}  // namespace

class SimilarityRuns::ComparingTask final : public queue::Task {
public:
    ComparingTask(SimilarityRuns& runs, Number id, queue::FindSimilar job)
        : Task({.category = "similarity", .id = std::to_string(id), .priority = queue::Priority::background}),
          runs_(runs),
          job_(std::move(job)) {}

    bool is_wanted() const override { return !is_done_; }
    std::optional<queue::Job> next_job() override { return job_; }

    void record(const queue::JobResult& result) override {
        const std::scoped_lock lock(runs_.mutex_);
        std::shared_ptr<const SimilarityRun>& latest_run = runs_.by_problem_.at(job_.package.problem_id);
        SimilarityRun run = *latest_run;
        run.is_done = true;
        run.failure = result.failure;
        if (const queue::SimilarityReport* report = result.report<queue::FindSimilar>()) {
            run.report = *report;
        }
        latest_run = std::make_shared<const SimilarityRun>(std::move(run));
        is_done_ = true;
    }

private:
    SimilarityRuns& runs_;
    queue::FindSimilar job_;
    std::atomic<bool> is_done_ = false;
};

std::shared_ptr<void> SimilarityRuns::subscribe(Subscriber subscriber) {
    const std::scoped_lock lock(subscriber_mutex_);
    subscriber_ = std::move(subscriber);
    return {nullptr, [this](void*) {
                const std::scoped_lock ending(subscriber_mutex_);
                subscriber_ = nullptr;
            }};
}

void SimilarityRuns::start(const Viewer& viewer, const std::string& problem_id) {
    require_jury_for_similarity(viewer);
    SimilarityRun run;
    queue::FindSimilar job =
        contest_.read(viewer, [&](const View& view) { return similarity_job(view, problem_id, run); });
    std::unique_lock lock(mutex_);
    std::shared_ptr<const SimilarityRun>& latest_run = by_problem_[problem_id];
    if (latest_run && !latest_run->is_done) {
        return;
    }
    latest_run = std::make_shared<const SimilarityRun>(std::move(run));
    const auto task = std::make_shared<ComparingTask>(*this, ++last_, std::move(job));
    lock.unlock();
    const std::scoped_lock telling(subscriber_mutex_);
    if (subscriber_) {
        subscriber_({.tasks = {task}});
    }
}

std::shared_ptr<const SimilarityRun> SimilarityRuns::latest(const Viewer& viewer,
                                                            const std::string& problem_id) const {
    require_jury_for_similarity(viewer);
    const std::scoped_lock lock(mutex_);
    const auto found = by_problem_.find(problem_id);
    return found == by_problem_.end() ? nullptr : found->second;
}

bool SimilarityRuns::is_empty() const {
    const std::scoped_lock lock(mutex_);
    return by_problem_.empty();
}

}  // namespace judge::contest
