#include "judge/contest/jobs/booklet_jobs.hpp"

#include <utility>

#include "judge/contest/jobs/contest_jobs.hpp"

namespace judge::contest {

// It stays wanted, and so is attempted again, until it has all the parts.
class BookletJobs::PrintTask final : public queue::Task {
public:
    PrintTask(std::size_t number, queue::PrintBooklet job)
        : Task({.category = "booklet", .id = std::to_string(number), .fairness_key = "booklet"}),
          identity_(job.identity()),
          job_(std::move(job)) {}

    bool is_wanted() const override {
        const BookletState now = state();
        return !now.pdf && now.failure.empty();
    }

    std::optional<queue::Job> next_job() override {
        const std::scoped_lock lock(mutex_);
        job_.offset = received_.size();
        return job_;
    }

    void record(const queue::JobResult& result) override {
        constexpr int most_restarts = 3;
        const std::scoped_lock lock(mutex_);
        ended_ = std::chrono::steady_clock::now();
        const queue::BookletPart* part = result.report<queue::PrintBooklet>();
        if (part == nullptr || !result.failure.empty()) {
            state_.failure = result.failure.empty() ? "the worker sent no booklet" : result.failure;
        } else if ((std::exchange(hash_, part->hash) != part->hash && !received_.empty()) ||
                   part->bytes.empty()) {
            received_.clear();
            state_.failure = ++restarts_ > most_restarts
                                 ? "the workers make different PDFs. Give them the same TeX and fonts."
                                 : "";
        } else if (received_ += part->bytes; received_.size() >= part->size) {
            state_.pdf = std::make_shared<const std::string>(std::exchange(received_, {}));
        }
    }

    BookletState state() const {
        const std::scoped_lock lock(mutex_);
        return state_;
    }

    // A failure stands for a while, so that asking again and again keeps no worker busy.
    bool answers(const queue::PrintBooklet& job) const {
        const std::scoped_lock lock(mutex_);
        return identity_ == job.identity() &&
               (state_.failure.empty() ||
                std::chrono::steady_clock::now() < ended_ + std::chrono::minutes(1));
    }

private:
    mutable std::mutex mutex_;
    std::string identity_;
    queue::PrintBooklet job_;
    std::string received_;
    std::string hash_;  // of the whole that they are parts of
    int restarts_ = 0;
    BookletState state_;
    std::chrono::steady_clock::time_point ended_;
};

std::shared_ptr<void> BookletJobs::subscribe(Subscriber subscriber) {
    const std::scoped_lock lock(mutex_);
    subscriber_ = std::move(subscriber);
    return {nullptr, [this](void*) {
                const std::scoped_lock unsubscribing(mutex_);
                subscriber_ = nullptr;
            }};
}

BookletState BookletJobs::ask(const Viewer& viewer) {
    queue::PrintBooklet job;
    contest_.read(viewer, [&](const View& view) {
        const Settings& settings = view.state.settings;
        job.title = settings.formal_name.empty() ? settings.name : settings.formal_name;
        for (const ContestProblem& problem : view.problems()) {
            job.problems.push_back(
                {.label = problem.label,
                 .name = problem.title(),
                 .package = judgeable_package(view.state, problem)
                                .value_or(queue::PackageRef{.problem_id = problem.id,
                                                            .hash = problem.package.hash})});
        }
    });
    if (job.problems.empty()) {
        throw RequestError(ErrorKind::missing, "there is no booklet yet",
                           "It is here once the contest has started.");
    }
    const std::scoped_lock lock(mutex_);
    for (const std::shared_ptr<PrintTask>& task : latest_) {
        if (task && task->answers(job)) {
            return task->state();
        }
    }
    std::shared_ptr<PrintTask>& task = latest_.at(viewer.is_jury() ? 1 : 0);
    task = std::make_shared<PrintTask>(++tasks_, std::move(job));
    if (subscriber_) {
        subscriber_({.tasks = {task}});
    }
    return task->state();
}

}  // namespace judge::contest
