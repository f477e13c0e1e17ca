#pragma once

#include <array>
#include <chrono>
#include <mutex>

#include "judge/contest/contest.hpp"
#include "judge/queue/job_source.hpp"

namespace judge::contest {

// With neither, it is still being made.
struct BookletState {
    std::shared_ptr<const std::string> pdf{};
    std::string failure{};  // for the jury
};

// The PDF of all the contest's problems, in memory only. A worker makes it when it is first asked for, and
// again once the problems have changed. Thread-safe. It takes one subscriber.
class BookletJobs final : public queue::JobSource {
public:
    explicit BookletJobs(Contest& contest) : contest_(contest) {}

    std::shared_ptr<void> subscribe(Subscriber subscriber) override;

    // Refuses a viewer who may see no problem.
    BookletState ask(const Viewer& viewer);

private:
    class PrintTask;

    Contest& contest_;
    std::mutex mutex_;
    Subscriber subscriber_;
    std::array<std::shared_ptr<PrintTask>, 2>
        latest_;  // the teams', and the jury's if that has more problems
    std::size_t tasks_ = 0;
};

}  // namespace judge::contest
