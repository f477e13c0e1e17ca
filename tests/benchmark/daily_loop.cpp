// `judge test`, beside what a contestant would otherwise type.
#include <fmt/format.h>

#include <random>

#include "tests/benchmark/benchmark.hpp"
#include "tests/support/command.hpp"
#include "tests/support/scratch.hpp"

namespace judge::benchmark {

void measure_daily_loop() {
    const test::Scratch scratch;
    for (int sample = 1; sample <= 5; ++sample) {
        scratch.write(fmt::format("sample-{}.in", sample), fmt::format("3\n{} 1 0\n", sample));
        scratch.write(fmt::format("sample-{}.out", sample), fmt::format("0 1 {}\n", sample));
    }
    const std::string source = scratch / "sort.cpp";
    const auto edit = [&] {
        scratch.write("sort.cpp", fmt::format("// {}\n{}", std::random_device()(), R"(#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<long long> a(n);
    for (auto& x : a) cin >> x;
    sort(a.begin(), a.end());
    for (int i = 0; i < n; ++i) cout << a[i] << " \n"[i + 1 == n];
})"));
    };
    const auto compile = [&] {
        edit();
        return cost_of({find_on_path("g++").value_or("g++"), "-O2", source, "-o", scratch / "a.out"}).time;
    };
    const auto test_edited = [&] {
        edit();
        return cost_of(test::judge_words({"test", source})).time;
    };
    test_edited();  // precompiles the header
    const std::vector<Seconds> edited =
        race({{.name = "g++", .measure = compile}, {.name = "judge", .measure = test_edited}}, 9);

    constexpr int repeats = 20;
    const auto loop = [&] {
        return cost_of({"/bin/sh", "-c",
                        R"(cd "$0" && for t in *.in; do ./a.out <"$t" | diff - "${t%.in}.out" || exit; done)",
                        scratch.path()},
                       repeats)
            .time;
    };
    const auto test_unchanged = [&] { return cost_of(test::judge_words({"test", source}), repeats).time; };
    const std::vector<Seconds> unchanged =
        race({{.name = "sh", .measure = loop}, {.name = "judge", .measure = test_unchanged}}, 9);

    fmt::print("a shell loop of ./a.out <in | diff on five samples  {:7.1f} ms\n",
               1000 * unchanged[0].count());
    fmt::print("judge test on the unchanged source                  {:7.1f} ms, {:.2f} times as long\n",
               1000 * unchanged[1].count(), unchanged[1] / unchanged[0]);
    fmt::print("g++ -O2 only compiles the edited source             {:7.1f} ms\n", 1000 * edited[0].count());
    fmt::print("judge test compiles it and runs the samples         {:7.1f} ms, {:.2f} times sooner\n",
               1000 * edited[1].count(), edited[0] / edited[1]);
}

}  // namespace judge::benchmark
