#pragma once

#include <atomic>

#include "judge/sandbox/run.hpp"

namespace judge::authoring {

// A runner that throws Cancelled instead of starting a run, once its runs have used up a given time. It
// counts their CPU time, or the wall limit of one that reached it, so a busy machine gets as much done as an
// idle one.
class TimeBudget final : public sandbox::Runner {
public:
    TimeBudget(sandbox::Runner& runner, Seconds time) : runner_(runner), seconds_left_(time.count()) {}

    Seconds left() const { return Seconds(seconds_left_.load()); }

    sandbox::RunResult run(const sandbox::RunRequest& request, const std::stop_token& stop) override;
    sandbox::InteractiveResult run_interactive(const sandbox::InteractiveRequest& request,
                                               const std::stop_token& stop) override;
    sandbox::ManagedResult run_managed(const sandbox::ManagedRequest& request,
                                       const std::stop_token& stop) override;
    std::size_t slots() const override { return runner_.slots(); }
    bool switches_user() const override { return runner_.switches_user(); }
    std::string passable_scratch() override { return runner_.passable_scratch(); }
    std::vector<std::string> isolation() const override { return runner_.isolation(); }

private:
    void require_time() const;
    void charge(const sandbox::Outcome& outcome, const sandbox::RunLimits& limits);

    sandbox::Runner& runner_;
    std::atomic<double> seconds_left_;
};

}  // namespace judge::authoring
