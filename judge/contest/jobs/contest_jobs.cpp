#include "judge/contest/jobs/contest_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/contest/jobs/results.hpp"
#include "judge/contest/participation/homework.hpp"
#include "judge/contest/rules/judging.hpp"
#include "judge/contest/rules/package_versions.hpp"

namespace judge::contest {
namespace {

queue::PackageRef package_of(const ContestState& state, const ContestProblem& problem) {
    return {
        .problem_id = problem.id, .hash = problem.package.hash, .time_limit = time_limit_of(state, problem)};
}

// Nothing if the problem has been replaced or removed, or the candidate discarded.
std::optional<ContestProblem> problem_with_revision(const ContestState& state, const std::string& revision) {
    const auto found = std::ranges::find(state.problems.all(), revision, &ContestProblem::revision);
    if (found != state.problems.all().end()) {
        return *found;
    }
    for (const PackageVersion& version : state.package_versions.all()) {
        if (version.is_candidate && problem_with(state, version).revision() == revision) {
            return problem_with(state, version);
        }
    }
    return std::nullopt;
}

class GradingTask final : public queue::Task {
public:
    GradingTask(Contest& contest, const ContestState& state, const Grading& grading)
        : Task(info_of(state, grading)), contest_(contest), attempt_{.grading = grading} {}

    bool is_wanted() const override {
        return contest_.read(
            {}, [&](const View& view) { return contest::is_wanted(view.state, attempt_.grading); });
    }

    bool is_paused() const override { return is_judging_paused(contest_); }

    std::optional<queue::Job> next_job() override {
        return contest_.read({}, [&](const View& view) -> std::optional<queue::Job> {
            const Submission& submission = view.state.submissions.at(attempt_.grading.submission);
            const ContestProblem& problem = view.state.problems.at(submission.problem_id);
            const std::optional<queue::PackageRef> package = judgeable_package(view.state, problem);
            if (!package) {
                return std::nullopt;
            }
            attempt_.revision = problem.revision();
            attempt_.started = view.now;
            return queue::Grade{.package = *package,
                                .source = {.hash = submission.source_hash,
                                           .language = info.language,
                                           .entry_point = submission.entry_point}};
        });
    }

    void record(const queue::JobResult& result) override {
        contest_.write(the_server(),
                       [&](Transaction& transaction) { record_judgement(transaction, attempt_, result); });
    }

private:
    static queue::TaskInfo info_of(const ContestState& state, const Grading& grading) {
        const Submission& submission = state.submissions.at(grading.submission);
        const bool is_rejudge = grading.rejudge != 0;
        const queue::Priority priority = priority_of(state.settings, submission.kind);
        return {.category = is_rejudge ? rejudge_category : submission_category,
                .id = is_rejudge ? fmt::format("{} of submission {}", grading.rejudge, submission.id)
                                 : std::to_string(submission.id),
                .priority = is_rejudge ? std::max(priority, queue::Priority::batch) : priority,
                .fairness_key = is_rejudge ? "jury" : "team " + submission.team_id,
                .language = submission.language == outputs_language ? "" : submission.language};
    }

    Contest& contest_;
    GradingAttempt attempt_;
};

// For each kind of check: how the queue treats it, whether its subject is still there, and its job.

queue::TaskInfo check_info(const PreparationCheck& check) {
    return {
        .category = PreparationCheck::category, .id = check.subject, .priority = queue::Priority::blocking};
}

bool has_subject(const ContestState& state, const PreparationCheck& check) {
    return problem_with_revision(state, check.subject).has_value();
}

std::optional<queue::Job> check_job(const ContestState& state, const PreparationCheck& check) {
    const std::optional<ContestProblem> problem = problem_with_revision(state, check.subject);
    return problem ? std::optional<queue::Job>(queue::Prepare{.package = package_of(state, *problem)})
                   : std::nullopt;
}

queue::TaskInfo check_info(const PreflightCheck& check) {
    return {
        .category = PreflightCheck::category, .id = check.subject, .priority = queue::Priority::background};
}

bool has_subject(const ContestState& state, const PreflightCheck& check) {
    return problem_with_revision(state, check.subject).has_value();
}

std::optional<queue::Job> check_job(const ContestState& state, const PreflightCheck& check) {
    const std::optional<ContestProblem> problem = problem_with_revision(state, check.subject);
    const auto package = problem ? judgeable_package(state, *problem) : std::nullopt;
    return package ? std::optional<queue::Job>(queue::Verify{.package = *package}) : std::nullopt;
}

queue::TaskInfo check_info(const LanguageCheck& check) {
    return {.category = LanguageCheck::category,
            .id = check.subject,
            .priority = queue::Priority::background,
            .language = check.subject};
}

bool has_subject(const ContestState& /*state*/, const LanguageCheck& /*check*/) {
    return true;
}

std::optional<queue::Job> check_job(const ContestState& /*state*/, const LanguageCheck& check) {
    return queue::ProbeLanguage{.language = check.subject};
}

queue::TaskInfo check_info(const ClassReportCheck& check) {
    return {
        .category = ClassReportCheck::category, .id = check.subject, .priority = queue::Priority::background};
}

bool has_subject(const ContestState& state, const ClassReportCheck& check) {
    return state.problems.find(check.subject) != nullptr;
}

std::optional<queue::Job> check_job(const ContestState& state, const ClassReportCheck& check) {
    const ContestProblem* problem = state.problems.find(check.subject);
    const auto package = problem != nullptr ? judgeable_package(state, *problem) : std::nullopt;
    if (!package) {
        return std::nullopt;
    }
    queue::ReportOnClass job{.package = *package};
    for (const Team* team : marked_teams(state)) {
        const Mark mark = mark_of(state, team->id, *problem);
        job.members.push_back({.id = team->id, .name = team->name, .is_late = mark.is_late});
        if (const Submission* it = state.submissions.find(mark.submission)) {
            job.members.back().source = {
                .hash = it->source_hash, .language = it->language, .entry_point = it->entry_point};
        }
    }
    return job;
}

template <typename Check>
class CheckTask final : public queue::Task {
public:
    CheckTask(Contest& contest, const Check& check)
        : Task(check_info(check)), contest_(contest), check_(check) {}

    bool is_wanted() const override {
        return contest_.read({}, [&](const View& view) { return is_wanted_in(view.state); });
    }

    std::optional<queue::Job> next_job() override {
        return contest_.read({}, [&](const View& view) { return check_job(view.state, check_); });
    }

    void record(const queue::JobResult& result) override {
        contest_.write(the_server(), [&](Transaction& transaction) {
            if (is_wanted_in(transaction.state)) {
                record_check(transaction, check_, result);
            }
        });
    }

private:
    bool is_wanted_in(const ContestState& state) const {
        return check_result_of(state, check_) == nullptr && has_subject(state, check_);
    }

    Contest& contest_;
    Check check_;
};

}  // namespace

queue::Priority priority_of(const Settings& settings, ParticipationKind kind) {
    return kind == ParticipationKind::official && !settings.practice ? queue::Priority::interactive
                                                                     : queue::Priority::practice;
}

std::optional<queue::PackageRef> judgeable_package(const ContestState& state, const ContestProblem& problem) {
    return is_judgeable(state, problem) ? std::optional(package_of(state, problem)) : std::nullopt;
}

bool changes_problems(const Commit& commit) {
    const auto is_preflight = [](const Work& work) { return std::holds_alternative<PreflightCheck>(work); };
    return std::ranges::any_of(commit.work, is_preflight) ||
           std::ranges::count(commit.feed_events, Topic::problems, &FeedEvent::topic) > 0;
}

bool is_judging_paused(const Contest& contest) {
    return contest.read({}, [](const View& view) { return view.state.settings.paused; });
}

std::vector<std::shared_ptr<queue::Task>> ContestJobs::tasks_for(const std::vector<Work>& work) const {
    std::vector<std::shared_ptr<queue::Task>> tasks;
    contest_.read({}, [&](const View& view) {
        const auto add = [&]<typename Kind>(const Kind& item) {
            if constexpr (std::is_same_v<Kind, Grading>) {
                tasks.push_back(std::make_shared<GradingTask>(contest_, view.state, item));
            } else {
                tasks.push_back(std::make_shared<CheckTask<Kind>>(contest_, item));
            }
        };
        for (const Work& item : work) {
            std::visit(add, item);
        }
    });
    return tasks;
}

std::shared_ptr<void> ContestJobs::subscribe(Subscriber subscriber) {
    // The subscriber is told outside the contest's lock, since it holds its own while the tasks read.
    std::shared_ptr<void> listening = contest_.listen([this, subscriber](const Commit& commit) {
        subscriber({.tasks = tasks_for(commit.work), .unblocks = changes_problems(commit)});
    });
    const std::vector<Work> work =
        contest_.read({}, [](const View& view) { return outstanding_work(view.state); });
    subscriber({.tasks = tasks_for(work)});
    return listening;
}

queue::TaskInfo ContestJobs::describe(const Work& work) const {
    return tasks_for({work}).front()->info;
}

}  // namespace judge::contest
