#include "judge/contest/jobs/sample_runs.hpp"

#include "judge/base/codecs/sha256.hpp"
#include "judge/contest/jobs/contest_jobs.hpp"

namespace judge::contest {

class SampleRuns::RunTask final : public queue::Task {
public:
    RunTask(SampleRuns& runs, queue::TaskInfo description, const SubmissionRequest& request, std::string hash)
        : Task(std::move(description)),
          runs_(runs),
          team_id_(request.team_id),
          problem_id_(request.problem_id),
          source_{.hash = std::move(hash), .language = request.language, .entry_point = request.entry_point} {
    }

    bool is_wanted() const override { return !is_done_; }
    bool is_paused() const override { return is_judging_paused(runs_.contest_); }

    std::optional<queue::Job> next_job() override {
        return runs_.contest_.read({}, [&](const View& view) -> std::optional<queue::Job> {
            // If the problem was removed, the job names no package and fails, which ends the run.
            const ContestProblem* problem = view.state.problems.find(problem_id_);
            const auto package =
                problem != nullptr ? judgeable_package(view.state, *problem) : queue::PackageRef();
            if (!package) {
                return std::nullopt;
            }
            return queue::RunOnSamples{.package = *package, .source = source_};
        });
    }

    void record(const queue::JobResult& result) override {
        const JudgingReport* report = result.report<queue::RunOnSamples>();
        runs_.finish(team_id_, report != nullptr && result.failure.empty()
                                   ? *report
                                   : JudgingReport::without_grading(JudgingReport::Origin::failure,
                                                                    Verdict::judge_error, result.failure));
        is_done_ = true;
    }

private:
    SampleRuns& runs_;
    std::string team_id_;
    std::string problem_id_;
    queue::SourceRef source_;
    bool is_done_ = false;
};

std::shared_ptr<void> SampleRuns::subscribe(Subscriber subscriber) {
    {
        const std::scoped_lock lock(subscriber_mutex_);
        subscriber_ = std::move(subscriber);
    }
    const std::shared_ptr<void> listening = contest_.listen([this](const Commit& commit) {
        if (changes_problems(commit)) {
            notify({.unblocks = true});
        }
    });
    return {nullptr, [this, listening](void*) {
                const std::scoped_lock lock(subscriber_mutex_);
                subscriber_ = nullptr;
            }};
}

void SampleRuns::notify(const queue::SourceUpdate& update) {
    const std::scoped_lock lock(subscriber_mutex_);
    if (subscriber_) {
        subscriber_(update);
    }
}

Number SampleRuns::start(const Viewer& viewer, SubmissionRequest request) {
    queue::TaskInfo task{.category = sample_run_category, .language = request.language};
    contest_.read(viewer, [&](const View& view) {
        request.team_id = validate_submission(view, request);
        task.fairness_key = fairness_key(view.state, request.team_id);
    });
    if (request.language == outputs_language) {
        throw RequestError(ErrorKind::invalid, "there is no program to try in this problem",
                           "Submit your outputs.");
    }
    const std::string hash = sha256(request.zip);
    std::unique_lock lock(mutex_);
    if (const auto last = by_team_.find(request.team_id);
        last != by_team_.end() && !last->second.run.report) {
        throw RequestError(ErrorKind::too_fast, "your last run on the samples is not done",
                           "Wait for its result; you can submit meanwhile.");
    }
    const Number id = ++last_;
    by_team_[request.team_id] = {.run = {.id = id, .problem_id = request.problem_id},
                                 .source_hash = hash,
                                 .zip = std::move(request.zip)};
    lock.unlock();
    task.id = std::to_string(id);
    notify({.tasks = {std::make_shared<RunTask>(*this, std::move(task), request, hash)}});
    return id;
}

void SampleRuns::finish(const std::string& team_id, JudgingReport report) {
    {
        const std::scoped_lock lock(mutex_);
        TeamRun& latest_run = by_team_.at(team_id);
        latest_run.run.report = std::make_shared<const JudgingReport>(std::move(report));
        std::string().swap(latest_run.zip);
    }
    on_done_(team_id);
}

std::optional<SampleRun> SampleRuns::latest(const std::string& team_id) const {
    const std::scoped_lock lock(mutex_);
    const auto found = by_team_.find(team_id);
    return found == by_team_.end() ? std::nullopt : std::optional(found->second.run);
}

std::optional<std::string> SampleRuns::source(const std::string& hash) const {
    const std::scoped_lock lock(mutex_);
    for (const auto& [team_id, it] : by_team_) {
        if (it.source_hash == hash && !it.run.report) {
            return it.zip;
        }
    }
    return std::nullopt;
}

}  // namespace judge::contest
