// The whole command, as a user waits for it.
#include <fmt/format.h>

#include <random>

#include "judge/base/text/text.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/support/command.hpp"
#include "tests/support/scratch.hpp"

namespace judge::benchmark {

void measure_first_verdict() {
    const test::Scratch scratch;
    const std::string solution = read_file(JUDGE_SOURCE_DIR "/tests/benchmark/programs/kings.txt");
    const auto never_seen = [&] {
        return scratch.write("new.cpp", fmt::format("{}// {}\n", solution, std::random_device()()));
    };
    const auto grade = [&] { return cost_of(test::judge_words({"grade", "kings", never_seen()})).time; };
    const auto compile = [&] {
        return cost_of({find_on_path("g++").value_or("g++"), "-O2", never_seen(), "-o", scratch / "a.out"})
            .time;
    };
    grade();  // generates the tests and precompiles the header
    const std::vector<Seconds> times =
        race({{.name = "g++", .measure = compile}, {.name = "judge", .measure = grade}}, 9);
    fmt::print("g++ -O2 only compiles a new <bits/stdc++.h> solution of Kings  {:.3f} s\n", times[0].count());
    fmt::print(
        "judge grade compiles it and runs all 80 tests                  {:.3f} s, {:.2f} times sooner\n",
        times[1].count(), times[0] / times[1]);
}

void measure_scale() {
    const test::Scratch scratch;
    const std::string source = scratch.write("sum.cpp", test::sum_solution);
    for (const int count : {1000, 10'000}) {
        const fs::path name = fmt::format("sum{}", count);
        const std::string package = scratch.write_sum_package(name);
        for (int test = 3; test < count; ++test) {
            scratch.write(name / fmt::format("data/secret/{}.in", test), fmt::format("{} 1\n", test));
            scratch.write(name / fmt::format("data/secret/{}.ans", test), fmt::format("{}\n", test + 1));
        }
        cost_of(test::judge_words({"grade", package, source, "--samples"}));  // compiles
        const Cost cost = cost_of(test::judge_words({"grade", package, source, "--json"}), 3);
        fmt::print("{:>6} tests  {:6.2f} s, {:.3f} ms a test; the judge's peak memory {}\n", count,
                   cost.time.count(), 1000 * cost.time.count() / count, to_text(cost.peak_memory));
    }
}

}  // namespace judge::benchmark
