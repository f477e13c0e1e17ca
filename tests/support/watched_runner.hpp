#pragma once

#include <functional>
#include <utility>

#include "judge/sandbox/run.hpp"

namespace judge::test {

// Passes each run through `watch`, which may look at it, change it or hold it up on its way to the real
// runner.
class WatchedRunner final : public sandbox::Runner {
public:
    using Watch = std::function<sandbox::RunResult(sandbox::RunRequest, const std::stop_token&)>;

    WatchedRunner(sandbox::Runner& real, Watch watch) : real_(real), watch_(std::move(watch)) {}

    sandbox::RunResult run(const sandbox::RunRequest& request, const std::stop_token& stop) override {
        return watch_(request, stop);
    }
    sandbox::InteractiveResult run_interactive(const sandbox::InteractiveRequest& request,
                                               const std::stop_token& stop) override {
        return real_.run_interactive(request, stop);
    }
    std::size_t slots() const override { return real_.slots(); }
    std::vector<std::string> isolation() const override { return real_.isolation(); }

private:
    sandbox::Runner& real_;
    Watch watch_;
};

}  // namespace judge::test
