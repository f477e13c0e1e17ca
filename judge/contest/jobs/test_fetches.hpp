#pragma once

#include <condition_variable>

#include "judge/contest/jobs/test_file_store.hpp"
#include "judge/queue/job_source.hpp"

namespace judge::contest {

struct FetchedTest {
    queue::TestFiles files{};  // all are in the store, unless there is a failure
    std::string failure{};
};

// Has workers send the files of the tests that the jury opens. In memory only. Thread-safe. It takes one
// subscriber.
class TestFetches final : public queue::JobSource {
public:
    explicit TestFetches(const TestFileStore& store) : store_(store) {}

    std::shared_ptr<void> subscribe(Subscriber subscriber) override;

    // Starts the job unless its files are here or on their way. Nothing if it is not done in time.
    std::optional<FetchedTest> get(const queue::FetchTest& job, Millis patience);
    // For a server that stops.
    void stop_waiting();

private:
    class FetchTask;

    struct Fetch {
        std::optional<FetchedTest> result;
        Time ended;
    };

    bool is_spent(const Fetch& fetch) const;

    const TestFileStore& store_;

    std::mutex subscriber_mutex_;
    Subscriber subscriber_;

    std::mutex mutex_;
    std::condition_variable done_;
    std::map<std::string, std::shared_ptr<Fetch>> fetches_;
    std::size_t started_ = 0;
    bool is_stopping_ = false;
};

}  // namespace judge::contest
