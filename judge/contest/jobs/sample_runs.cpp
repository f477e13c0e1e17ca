#include "judge/contest/jobs/sample_runs.hpp"

#include "judge/base/codecs/sha256.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/contest/jobs/contest_jobs.hpp"
#include "judge/contest/participation/participation.hpp"

namespace judge::contest {
namespace {

// As a test's input would be read.
std::string plain_input(std::string_view input) {
    if (input.size() > largest_own_input.count) {
        throw RequestError(ErrorKind::too_large, "the input is larger than " + to_text(largest_own_input),
                           "Try a shorter one.");
    }
    require_mark_on_wide_text(input.substr(0, kibibytes(4).count), "the input");
    return without_bom_or_crlf(input);
}

}  // namespace

class SampleRuns::RunTask final : public queue::Task {
public:
    RunTask(SampleRuns& runs, queue::TaskInfo description, const SubmissionRequest& request, std::string hash,
            std::string input_hash)
        : Task(std::move(description)),
          runs_(runs),
          team_id_(request.team_id),
          problem_id_(request.problem_id),
          source_{.hash = std::move(hash), .language = request.language, .entry_point = request.entry_point},
          input_hash_(std::move(input_hash)) {}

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
            if (!input_hash_.empty()) {
                return queue::RunOnInput{.package = *package, .source = source_, .input_hash = input_hash_};
            }
            return queue::RunOnSamples{.package = *package, .source = source_};
        });
    }

    void record(const queue::JobResult& result) override {
        queue::InputRun run{.report = JudgingReport::without_grading(JudgingReport::Origin::failure,
                                                                     Verdict::judge_error, result.failure)};
        if (const JudgingReport* report = result.report<queue::RunOnSamples>();
            report != nullptr && result.failure.empty()) {
            run.report = *report;
        } else if (const queue::InputRun* own = result.report<queue::RunOnInput>()) {
            run = *own;
        }
        runs_.finish(team_id_, std::move(run));
        is_done_ = true;
    }

private:
    SampleRuns& runs_;
    std::string team_id_;
    std::string problem_id_;
    queue::SourceRef source_;
    std::string input_hash_;  // empty for the samples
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

Number SampleRuns::start(const Viewer& viewer, SampleRunRequest request) {
    SubmissionRequest& program = request.program;
    queue::TaskInfo task{.category = sample_run_category, .language = program.language};
    TeamRun started{.run = {.problem_id = program.problem_id,
                            .tag = excerpt(request.tag, Bytes{64}),
                            .has_own_input = request.input.has_value()},
                    .files = {}};
    contest_.read(viewer, [&](const View& view) {
        program.team_id = validate_submission(view, program).team_id;
        task.fairness_key = "team " + program.team_id;
        task.priority =
            priority_of(view.state.settings,
                        kind_of_submission(view, program.team_id, view.state.problems.at(program.problem_id),
                                           program.time));
        started.run.revision = view.state.problems.at(program.problem_id).revision();
    });
    if (program.language == outputs_language) {
        throw RequestError(ErrorKind::invalid, "there is no program to try in this problem",
                           "Submit your outputs.");
    }
    const auto keep = [&](std::string content) {
        std::string hash = sha256(content);
        started.files[hash] = std::move(content);
        return hash;
    };
    const std::string source_hash = keep(std::move(program.zip));
    const std::string input_hash = request.input ? keep(plain_input(*request.input)) : "";
    std::unique_lock lock(mutex_);
    if (const auto last = by_team_.find(program.team_id);
        last != by_team_.end() && !last->second.run.result) {
        throw RequestError(ErrorKind::too_fast, "your last trial is not done",
                           "Wait for its result; you can submit meanwhile.");
    }
    const Number id = started.run.id = ++last_;
    by_team_[program.team_id] = std::move(started);
    lock.unlock();
    task.id = std::to_string(id);
    notify({.tasks = {std::make_shared<RunTask>(*this, std::move(task), program, source_hash, input_hash)}});
    return id;
}

void SampleRuns::finish(const std::string& team_id, queue::InputRun result) {
    {
        const std::scoped_lock lock(mutex_);
        TeamRun& latest_run = by_team_.at(team_id);
        latest_run.run.result = std::make_shared<const queue::InputRun>(std::move(result));
        latest_run.files.clear();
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
        if (const auto file = it.files.find(hash); file != it.files.end()) {
            return file->second;
        }
    }
    return std::nullopt;
}

}  // namespace judge::contest
