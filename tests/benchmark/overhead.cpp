// What one more test costs on one slot, with sandbox, capture and check.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <list>

#include "judge/base/text/text.hpp"
#include "judge/grading/test_run.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/sandbox/harness/probe_runner.hpp"
#include "tests/support/command.hpp"
#include "tests/support/test_machine.hpp"

namespace judge::benchmark {
namespace {

constexpr int runs_a_round = 100;

Seconds cost_of_a_test(test::ProbeRunner& bench, const toolchain::Executable& program) {
    const TestCase test{.name = "1", .input = bench.scratch / "answer", .answer = bench.scratch / "answer"};
    const Problem problem;
    const grading::Checker checker(bench.context, problem);
    const grading::RunContext solution{.judge = bench.context,
                                       .problem = problem,
                                       .program = program,
                                       .limits = grading::run_limits_for(problem.limits)};
    return time_of([&] {
               for (int run = 0; run < runs_a_round; ++run) {
                   if (grading::run_test(solution, checker, test).verdict != Verdict::accepted) {
                       throw std::runtime_error("the program was not accepted");
                   }
               }
           }) /
           runs_a_round;
}

// A box that is set up once, so that only `--run` is timed.
class IsolateBox {
public:
    IsolateBox(std::string isolate, const fs::path& program) : isolate_(std::move(isolate)) {
        const test::CommandResult made = test::Command({isolate_, box, "--init"}).wait();
        if (made.exit_code != 0) {
            throw std::runtime_error("isolate --init failed: " + made.err);
        }
        write_file(fs::path(trimmed(made.out)) / "box/program", read_file(program), executable_mode);
    }
    IsolateBox(const IsolateBox&) = delete;
    IsolateBox& operator=(const IsolateBox&) = delete;
    ~IsolateBox() { test::Command({isolate_, box, "--cleanup"}).wait(); }

    std::vector<std::string> command() const {
        return {isolate_, box, "--silent", "--time=1", "--run", "./program"};
    }

private:
    static constexpr const char* box = "--box-id=987";
    std::string isolate_;
};

}  // namespace

void measure_overhead() {
    test::TestMachine machine;
    const toolchain::Build build = machine.context.compiler.build(
        test::program_of("#include <cstdio>\nint main() { std::puts(\"ok\"); }"), {});
    if (!build.executable) {
        throw std::runtime_error(build.compilation.failure);
    }
    const toolchain::Executable& program = *build.executable;
    const std::string path = program.directory / program.command.front();

    std::vector<Contender> contenders;
    const auto add_baseline = [&](std::string name, const std::vector<std::string>& command) {
        contenders.push_back(
            {.name = std::move(name), .measure = [=] { return cost_of(command, runs_a_round).time; }});
    };
    add_baseline("fork, exec, wait", {path});
    std::list<test::ProbeRunner> benches;
    for (const char* disabled : {"namespaces,cgroups", "cgroups", ""}) {
        test::ProbeRunner& bench = benches.emplace_back(sandbox::all_layers_but(disabled));
        contenders.push_back({.name = fmt::format("judge: {}", fmt::join(bench.pool.isolation(), ", ")),
                              .measure = [&] { return cost_of_a_test(bench, program); }});
    }
    if (const std::optional<std::string> bubblewrap = find_on_path("bwrap")) {
        add_baseline("bubblewrap", {*bubblewrap, "--unshare-all", "--die-with-parent", "--ro-bind", path,
                                    "/program", "--proc", "/proc", "--dev", "/dev", "/program"});
    }
    std::optional<IsolateBox> box;
    if (const std::optional<std::string> isolate = find_on_path("isolate")) {
        add_baseline("isolate --run", box.emplace(*isolate, path).command());
    }

    const std::vector<Seconds> costs = race(contenders, 15);
    for (std::size_t index = 0; index < costs.size(); ++index) {
        fmt::print("{:<52}{:7.3f} ms {:6.2f} x\n", contenders[index].name, 1000 * costs[index].count(),
                   costs[index] / costs[0]);
    }
}

}  // namespace judge::benchmark
