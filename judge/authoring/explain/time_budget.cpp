#include "judge/authoring/explain/time_budget.hpp"

#include "judge/base/diagnostic.hpp"

namespace judge::authoring {

sandbox::RunResult TimeBudget::run(const sandbox::RunRequest& request, const std::stop_token& stop) {
    require_time();
    sandbox::RunResult result = runner_.run(request, stop);
    charge(result, request.limits);
    return result;
}

sandbox::InteractiveResult TimeBudget::run_interactive(const sandbox::InteractiveRequest& request,
                                                       const std::stop_token& stop) {
    require_time();
    sandbox::InteractiveResult result = runner_.run_interactive(request, stop);
    charge(result.program, request.program.limits);
    charge(result.partner, request.partner.limits);
    return result;
}

sandbox::ManagedResult TimeBudget::run_managed(const sandbox::ManagedRequest& request,
                                               const std::stop_token& stop) {
    require_time();
    sandbox::ManagedResult result = runner_.run_managed(request, stop);
    charge(result.manager, request.manager.limits);
    for (std::size_t index = 0; index < result.processes.size(); ++index) {
        charge(result.processes[index], request.processes[index].limits);
    }
    return result;
}

void TimeBudget::require_time() const {
    if (left() <= Seconds{}) {
        throw Cancelled{};
    }
}

void TimeBudget::charge(const sandbox::Outcome& outcome, const sandbox::RunLimits& limits) {
    seconds_left_ -=
        (outcome.exceeded == sandbox::Limit::wall_time ? limits.wall_time : outcome.cpu_time).count();
}

}  // namespace judge::authoring
