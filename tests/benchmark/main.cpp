// judge-benchmark [PART…]: measures the judge beside its baselines. It asserts nothing but that they work.
#include <unistd.h>

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/environment.hpp"
#include "judge/base/text/text.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/sandbox/harness/mode.hpp"
#include "tests/support/command.hpp"

namespace judge::benchmark {

std::vector<Seconds> race(const std::vector<Contender>& contenders, int rounds) {
    std::vector<std::vector<Seconds>> times(contenders.size());
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t index = 0; index < contenders.size(); ++index) {
            times[index].push_back(contenders[index].measure());
        }
    }
    std::vector<Seconds> medians;
    for (std::vector<Seconds>& series : times) {
        std::ranges::sort(series);
        medians.push_back(series[series.size() / 2]);
    }
    return medians;
}

Cost cost_of(std::vector<std::string> command, int repeats) {
    const std::string name = command.front();
    command.insert(command.begin(), {JUDGE_BIN_DIR "/repeat-command", std::to_string(repeats)});
    const test::CommandResult result = test::Command(command).wait();
    if (result.exit_code != 0) {
        throw std::runtime_error(name + " failed: " + excerpt(result.err, kibibytes(1)));
    }
    const std::vector<std::string> numbers = split(result.out, " \n");
    return {.time = Seconds(std::stod(numbers.at(0))), .peak_memory = kibibytes(std::stoull(numbers.at(1)))};
}

Seconds time_of(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::steady_clock::now() - start;
}

std::optional<std::string> find_on_path(const std::string& name) {
    for (const std::string& directory : split(environment_variable("PATH").value_or(""), ":")) {
        if (std::string path = fs::path(directory) / name; ::access(path.c_str(), X_OK) == 0) {
            return path;
        }
    }
    return std::nullopt;
}

}  // namespace judge::benchmark

int main(int argc, char** argv) {
    using namespace judge::benchmark;
    const std::vector<std::string> chosen(argv + 1, argv + argc);
    bool measured = false;
    try {
        const judge::test::Mode mode("native");
        for (const auto& [name, measure] : {std::pair{"overhead", &measure_overhead},
                                            {"large-tests", measure_large_tests},
                                            {"languages", measure_languages},
                                            {"spread", measure_spread},
                                            {"first-verdict", measure_first_verdict},
                                            {"daily-loop", measure_daily_loop},
                                            {"limits", measure_limits},
                                            {"checkers", measure_checkers},
                                            {"scale", measure_scale},
                                            {"class", measure_class},
                                            {"similar", measure_similar},
                                            {"audit", measure_audit},
                                            {"audit-corpus", measure_audit_corpus},
                                            {"load", measure_load},
                                            {"crowd", measure_crowd},
                                            {"site", measure_site},
                                            {"latency", measure_latency},
                                            {"workers", measure_workers},
                                            {"growth", measure_growth},
                                            {"results", measure_results},
                                            {"faults", measure_faults}}) {
            if (chosen.empty() || std::ranges::count(chosen, name) > 0) {
                fmt::print("\n== {}\n", name);
                measure();
                measured = true;
            }
        }
    } catch (const std::exception& error) {
        fmt::print(stderr, "judge-benchmark: {}\n", error.what());
        return 1;
    }
    if (!measured) {
        fmt::print(stderr, "usage: judge-benchmark [PART…], with the parts that scripts/benchmark lists\n");
    }
    return measured ? 0 : 2;
}
