// How precisely the sandbox stops and measures.
#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/sandbox/harness/probe_runner.hpp"

namespace judge::benchmark {

void measure_limits() {
    test::ProbeRunner bench;
    std::vector<double> overshoots_ms;
    for (int run = 0; run < 41; ++run) {
        sandbox::RunRequest request = test::ProbeRunner::request_for("limits spin-silently 1000");
        request.limits.cpu_time = std::chrono::milliseconds(50 + run);
        overshoots_ms.push_back(1000 *
                                (bench.pool.run(request, {}).cpu_time - request.limits.cpu_time).count());
    }
    std::ranges::sort(overshoots_ms);
    fmt::print("CPU time past the stopping point, {} runs: median {:.1f} ms, at most {:.1f} ms\n",
               overshoots_ms.size(), overshoots_ms[overshoots_ms.size() / 2], overshoots_ms.back());

    // The truth is the kernel's figure for the same program outside any sandbox.
    const std::string probe = test::Mode::current().probes() / "probe-limits";
    const auto compare = [&](std::string_view what, Bytes reported, const std::vector<std::string>& bare) {
        fmt::print("Peak memory, {:<26} reported {:>10}, unconfined {:>10}\n", what, to_text(reported),
                   to_text(cost_of(bare).peak_memory));
    };
    for (const std::string size : {"0", "10", "200"}) {
        compare("touching " + size + " MiB:",
                bench.grade({.command = "limits global " + size, .memory = mebibytes(256)}).memory,
                {probe, "global", size});
    }
    compare(
        "streaming 100 MB through:",
        bench.grade({.command = "limits copy 100000000", .output = mebibytes(128), .input = {100'000'000}})
            .memory,
        {probe, "stdout", "1000000"});
}

}  // namespace judge::benchmark
