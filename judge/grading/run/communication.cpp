#include "judge/grading/run/communication.hpp"

#include <algorithm>
#include <deque>

#include "judge/grading/check/task_protocols.hpp"
#include "judge/sandbox/repeat.hpp"
#include "judge/toolchain/compile/tool_run.hpp"

namespace judge::grading {
namespace {

// The directories and the request for one run.
class ManagedPlaces {
public:
    ManagedPlaces(const RunContext& solution, const Manager& rules, const toolchain::Executable& manager,
                  int input)
        : context_(solution.judge),
          // A FIFO is linked into two directories, so all must be on one file system.
          placement_{.whole_paths = manager.runtime.whole_paths || solution.program.runtime.whole_paths} {
        const Problem& problem = solution.problem;
        const Limits& limits = problem.limits;
        request.processes_open_fifos = rules.solution_opens_fifos;
        request.manager =
            placed(manager, toolchain::tool_limits(limits.validation_time, limits.validation_memory,
                                                   limits.validation_output));
        request.manager.writable = true;
        request.manager.input = input;
        seek_to_start(input);
        copy_rest(input,
                  create_file(fs::path(request.manager.directory) / "input.txt", read_only_mode).get());
        for (std::size_t index = 0; index < rules.processes; ++index) {
            const std::string to_manager = sandbox::fifo_name(index, true);
            const std::string from_manager = sandbox::fifo_name(index, false);
            request.manager.command.insert(request.manager.command.end(), {to_manager, from_manager});
            sandbox::RunRequest process =
                placed(solution.program, with_driver_processes(problem, solution.program, solution.limits));
            process.writable = rules.solution_opens_fifos;
            if (rules.solution_opens_fifos) {
                process.command.insert(process.command.end(), {from_manager, to_manager});
            }
            if (rules.solution_gets_index) {
                process.command.push_back(std::to_string(index));
            }
            request.processes.push_back(std::move(process));
        }
    }

    sandbox::ManagedRequest request;

private:
    // Each in its own, so that the processes can share nothing but through the manager.
    sandbox::RunRequest placed(const toolchain::Executable& program, const sandbox::RunLimits& limits) {
        sandbox::RunRequest own = program.request(limits);
        own.directory = directories_
                            .emplace_back(toolchain::writable_directory(context_.runner,
                                                                        context_.cache.scratch(), placement_))
                            .path();
        link_program(program, own.directory);
        return own;
    }

    JudgeContext& context_;
    sandbox::Runtime placement_;
    std::deque<TemporaryDirectory> directories_;
};

sandbox::RunResult as_one_run(const Manager& rules, sandbox::ManagedResult& result) {
    sandbox::Outcome all;
    for (const sandbox::RunResult& process : result.processes) {
        all.cpu_time =
            rules.time_is_summed ? all.cpu_time + process.cpu_time : std::max(all.cpu_time, process.cpu_time);
        all.wall_time = std::max(all.wall_time, process.wall_time);
        all.peak_memory = std::max(all.peak_memory, process.peak_memory);
    }
    sandbox::RunResult run = std::move(result.processes.at(result.failed_process.value_or(0)));
    run.cpu_time = all.cpu_time;
    run.wall_time = all.wall_time;
    run.peak_memory = all.peak_memory;
    run.output = std::move(result.manager.output);
    return run;
}

}  // namespace

Interaction communicate(const RunContext& solution, const toolchain::Executable& manager,
                        const TestCase& test) {
    const Manager rules = solution.problem.manager.value_or(Manager{});
    const Descriptor input = open_test_input(test);
    sandbox::RunLimits manager_limits;
    sandbox::ManagedResult result = sandbox::repeat_if_killed([&] {
        const ManagedPlaces places(solution, rules, manager, input.get());
        manager_limits = places.request.manager.limits;
        return solution.judge.runner.run_managed(places.request, solution.stop);
    });
    const bool has_checker = !solution.problem.output_validators.empty();
    Check check = has_checker && result.manager.succeeded()
                      ? Check{.outcome = checkers::Outcome::accepted}
                      : read_printed_share("manager", result.manager, manager_limits);
    const bool manager_failed = !result.failed_process && !result.manager.succeeded();
    return {
        .run = {as_one_run(rules, result)}, .check = std::move(check), .interactor_decides = manager_failed};
}

}  // namespace judge::grading
