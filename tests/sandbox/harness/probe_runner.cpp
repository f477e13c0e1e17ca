#include "tests/sandbox/harness/probe_runner.hpp"

#include <fmt/format.h>

#include "judge/base/text/text.hpp"
#include "judge/grading/test_run.hpp"
#include "judge/sandbox/host/own_cgroup.hpp"
#include "tests/support/command.hpp"

namespace judge::test {

ProbeRunner::ProbeRunner(sandbox::WantedLayers wanted)
    : cache(scratch / "cache", mebibytes(128)),
      pool({.helper = Mode::current().helper(), .scratch = cache.scratch(), .slots = 2, .wanted = wanted}),
      context(pool, cache, progress, {}) {
    scratch.write("answer", "ok\n");
}

sandbox::RunRequest ProbeRunner::request_for(const std::string& command) {
    return {.command = split("./probe-" + command, " "),
            .directory = Mode::current().probes(),
            .limits = {.cpu_time = Seconds(30), .wall_time = Seconds(40)}};
}

fs::path ProbeRunner::blanks(Bytes size) {
    const std::scoped_lock lock(mutex_);
    fs::path path = scratch / fmt::format("{}.in", size.count);
    if (!fs::exists(path)) {
        write_file(path, std::string(size.count, ' '));
    }
    return path;
}

TestResult ProbeRunner::grade(const Probe& probe) {
    Problem problem;
    problem.limits = {.time = probe.time, .memory = probe.memory, .output = probe.output};
    problem.allow_file_writing = probe.may_write;
    const sandbox::RunRequest request = request_for(probe.command);
    toolchain::Executable program;
    program.directory = request.directory;
    program.command = request.command;
    const TestCase test{.name = probe.command, .input = blanks(probe.input), .answer = scratch / "answer"};
    return grading::run_test({.judge = context,
                              .problem = problem,
                              .program = program,
                              .limits = grading::run_limits_for(problem.limits)},
                             {context, problem}, test);
}

std::vector<pid_t> processes_named(std::string_view start, pid_t process) {
    std::vector<pid_t> found = descendants_of(process);
    std::erase_if(found, [&](pid_t id) { return !name_of_process(id).starts_with(start); });
    return found;
}

std::vector<fs::path> run_cgroups_of(pid_t process) {
    const fs::path parent = sandbox::OwnCgroup::shared()->place().directory;
    std::vector<fs::path> found = parent.empty() ? std::vector<fs::path>() : sorted_entries(parent);
    std::erase_if(found, [&](const fs::path& path) {
        return !path.filename().native().starts_with(fmt::format("judge-{}-", process));
    });
    return found;
}

}  // namespace judge::test
