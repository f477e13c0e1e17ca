#include "judge/grading/run/two_steps.hpp"

#include <fcntl.h>

#include <algorithm>

#include "judge/sandbox/repeat.hpp"

namespace judge::grading {

sandbox::RunResult execute_two_steps(const RunContext& solution, const TestCase& test) {
    constexpr const char* message_name = ".between_steps";
    const Descriptor input = open_test_input(test);
    Descriptor message;
    const auto run_step = [&](bool is_first) {
        ProgramPlace place(solution.judge, solution.program,
                           {.name = test.name, .arguments = {is_first ? "0" : "1", message_name}},
                           solution.limits, is_first, true);
        const fs::path directory = place.request.directory;
        if (!is_first && message) {
            seek_to_start(message.get());
            copy_rest(message.get(), create_file(directory / message_name, read_only_mode).get());
        }
        place.request.input = is_first ? input.get() : -1;
        sandbox::RunResult run = solution.judge.runner.run(place.request, solution.stop);
        if (is_first) {
            message = open_left_file(open_file(directory, O_PATH | O_DIRECTORY), message_name);
        }
        return run;
    };
    sandbox::RunResult first = sandbox::repeat_if_killed([&] { return run_step(true); });
    if (!first.succeeded()) {
        return first;
    }
    sandbox::RunResult second = sandbox::repeat_if_killed([&] { return run_step(false); });
    second.cpu_time += first.cpu_time;
    second.wall_time += first.wall_time;
    second.peak_memory = std::max(second.peak_memory, first.peak_memory);
    return second;
}

}  // namespace judge::grading
