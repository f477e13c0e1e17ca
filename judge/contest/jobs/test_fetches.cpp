#include "judge/contest/jobs/test_fetches.hpp"

#include <fmt/format.h>

#include <atomic>

#include "judge/contest/state/records.hpp"

namespace judge::contest {

class TestFetches::FetchTask final : public queue::Task {
public:
    FetchTask(TestFetches& owner, queue::TaskInfo description, queue::FetchTest job,
              std::shared_ptr<Fetch> fetch)
        : Task(std::move(description)), owner_(owner), job_(std::move(job)), fetch_(std::move(fetch)) {}

    bool is_wanted() const override { return !is_done_; }
    std::optional<queue::Job> next_job() override { return job_; }

    void record(const queue::JobResult& result) override {
        const queue::TestFiles* files = result.report<queue::FetchTest>();
        const std::scoped_lock lock(owner_.mutex_);
        *fetch_ = {.result = files != nullptr ? FetchedTest{.files = *files}
                                              : FetchedTest{.failure = result.failure},
                   .ended = wall_clock()};
        is_done_ = true;
        owner_.done_.notify_all();
    }

private:
    TestFetches& owner_;
    queue::FetchTest job_;
    std::shared_ptr<Fetch> fetch_;
    std::atomic<bool> is_done_ = false;
};

std::shared_ptr<void> TestFetches::subscribe(Subscriber subscriber) {
    const std::scoped_lock lock(subscriber_mutex_);
    subscriber_ = std::move(subscriber);
    return {nullptr, [this](void*) {
                const std::scoped_lock ending(subscriber_mutex_);
                subscriber_ = nullptr;
            }};
}

bool TestFetches::is_spent(const Fetch& fetch) const {
    constexpr std::chrono::seconds pause_after_failure{30};
    if (!fetch.result || !fetch.result->failure.empty()) {
        return fetch.result && wall_clock() - fetch.ended > pause_after_failure;
    }
    const queue::TestFiles& files = fetch.result->files;
    return !store_.find(files.input) || !store_.find(files.answer) ||
           (!files.output.empty() && !store_.find(files.output));
}

std::optional<FetchedTest> TestFetches::get(const queue::FetchTest& job, Millis patience) {
    constexpr std::size_t most_remembered = 10'000;
    const queue::SourceRef source = job.source.value_or(queue::SourceRef());
    const std::string key =
        fmt::format("{} {} {} {} {} {}", job.package.hash, job.package.time_limit.value_or(Millis(0)).count(),
                    job.ordinal, source.hash, source.language, source.entry_point);
    std::unique_lock lock(mutex_);
    if (fetches_.size() > most_remembered) {
        std::erase_if(fetches_, [](const auto& it) { return it.second->result.has_value(); });
    }
    std::shared_ptr<Fetch> fetch = fetches_[key];
    if (!fetch || is_spent(*fetch)) {
        fetch = fetches_[key] = std::make_shared<Fetch>();
        const queue::TaskInfo task{.category = "test-files",
                                   .id = std::to_string(++started_),
                                   .fairness_key = "jury",
                                   .language = source.language == outputs_language ? "" : source.language};
        lock.unlock();
        if (const std::scoped_lock telling(subscriber_mutex_); subscriber_) {
            subscriber_({.tasks = {std::make_shared<FetchTask>(*this, task, job, fetch)}});
        }
        lock.lock();
    }
    done_.wait_for(lock, patience, [&] { return fetch->result || is_stopping_; });
    return fetch->result;
}

void TestFetches::stop_waiting() {
    const std::scoped_lock lock(mutex_);
    is_stopping_ = true;
    done_.notify_all();
}

}  // namespace judge::contest
