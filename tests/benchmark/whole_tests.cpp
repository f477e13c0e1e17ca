// What one more test adds to a whole `judge grade` on one slot, and how steady its measured time is.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "judge/toolchain/cache/file_facts.hpp"
#include "judge/toolchain/language.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/support/command.hpp"
#include "tests/support/scratch.hpp"

namespace judge::benchmark {
namespace {

// As fast as a program can be, so that the judge's share is as large as it can be.
constexpr std::string_view copying_program = R"(#include <cstdio>
char block[1 << 16];
int main() { while (auto size = std::fread(block, 1, sizeof block, stdin)) std::fwrite(block, 1, size, stdout); }
)";
constexpr std::string_view java_with_scanner = R"(import java.util.*;
public class Main {
    public static void main(String[] words) { System.out.println(new Scanner(System.in).nextLong()); }
})";
constexpr std::string_view java_with_reader = R"(import java.io.*;
public class Main {
    public static void main(String[] words) throws IOException {
        System.out.println(Long.parseLong(new BufferedReader(new InputStreamReader(System.in)).readLine()));
    }
})";

std::string lines_of_numbers(std::size_t megabytes, int columns, unsigned below) {
    std::mt19937 random(1);
    std::string text;
    while (text.size() < megabytes * 1'000'000) {
        for (int column = 1; column <= columns; ++column) {
            text.append(std::to_string(random() % below)).push_back(column < columns ? ' ' : '\n');
        }
    }
    return text;
}

// Two packages whose answers repeat their inputs: one of two tiny tests, and one with `count` more.
class EchoPackages {
public:
    EchoPackages(std::string_view text, int count)
        : count_(count), input_(scratch.write("in", text)), answer_(scratch.write("ans", text)) {
        for (const fs::path name : {"few", "many"}) {
            scratch.write_sum_package(name, "  output: 128\n");
            fs::remove_all(scratch.path() / name / "data");
            for (const char* file : {"sample/1.in", "sample/1.ans", "secret/0.in", "secret/0.ans"}) {
                scratch.write(name / "data" / file, "1\n");
            }
        }
        for (int test = 1; test <= count; ++test) {
            link_file(input_, scratch / fmt::format("many/data/secret/{}.in", test));
            link_file(answer_, scratch / fmt::format("many/data/secret/{}.ans", test));
        }
    }

    static std::vector<std::string> grading(const std::string& package, const std::string& source) {
        return test::judge_words({"grade", package, source, "--jobs", "1", "--json"});
    }

    Seconds one_more_test(const std::string& source) const {
        const Seconds few = cost_of(grading(scratch / "few", source)).time;
        return (cost_of(grading(scratch / "many", source)).time - few) / count_;
    }

    // `command` is a line for the shell, which has the input as $1 and the answer as $2.
    Seconds one_bare_run(const std::string& command) const {
        const std::string loop = fmt::format("for run in $(seq {}); do {} || exit; done", count_, command);
        return cost_of({"/bin/sh", "-c", loop, "sh", input_, answer_}).time / count_;
    }

    test::Scratch scratch;

private:
    int count_;
    std::string input_;
    std::string answer_;
};

bool is_installed(const char* language) {
    const bool found = toolchain::find_tool(toolchain::language_named(language).compiler).has_value();
    if (!found) {
        fmt::print("{} is not installed\n", language);
    }
    return found;
}

void print_beside_baseline(std::string_view work, std::string_view baseline,
                           const std::vector<Seconds>& times) {
    fmt::print("{:<46}{:7.1f} ms {:5.2f} x {} at {:.1f} ms\n", work, 1000 * times[1].count(),
               times[1] / times[0], baseline, 1000 * times[0].count());
}

void race_one_more_test(std::string_view work, const EchoPackages& packages, const std::string& source,
                        std::string_view baseline, const std::string& command) {
    packages.one_more_test(source);  // compiles
    print_beside_baseline(work, baseline,
                          race({{.name = "bare", .measure = [&] { return packages.one_bare_run(command); }},
                                {.name = "judge", .measure = [&] { return packages.one_more_test(source); }}},
                               5));
}

void measure_large_test(std::string_view work, const std::string& text, int count) {
    const EchoPackages packages(text, count);
    const std::string source = packages.scratch.write("copy.cpp", copying_program);
    const std::string program = packages.scratch / "copy";
    cost_of({find_on_path("g++").value_or("g++"), "-O2", "-static", source, "-o", program});
    std::this_thread::sleep_for(toolchain::settling_time);
    cost_of(EchoPackages::grading(packages.scratch / "few", source));  // compiles
    const Seconds first = packages.one_more_test(source);
    race_one_more_test(work, packages, source, "./prog <in | cmp - ans", program + R"( <"$1" | cmp - "$2")");
    fmt::print("{:<46}{:7.1f} ms\n", "  the first time, when its files are hashed", 1000 * first.count());
}

void print_spread(std::string_view work, std::string_view text, const char* file, std::string_view source) {
    const EchoPackages packages(text, 60);
    const test::CommandResult graded =
        test::Command(EchoPackages::grading(packages.scratch / "many", packages.scratch.write(file, source)))
            .wait();
    if (graded.exit_code != 0) {
        throw std::runtime_error("the program was not accepted: " + graded.out + graded.err);
    }
    const nlohmann::json report = nlohmann::json::parse(graded.out);
    std::vector<double> times_ms;
    for (const nlohmann::json& test : report.at("tests")) {
        times_ms.push_back(1000 * test.at("cpu_seconds").get<double>());
    }
    times_ms.erase(times_ms.begin(), times_ms.begin() + 2);
    std::ranges::sort(times_ms);
    const auto percentile = [&](std::size_t percent) { return times_ms[times_ms.size() * percent / 100]; };
    fmt::print("{:<24} median {:6.1f} ms; from {:6.1f} to {:6.1f} ms in four runs of five\n", work,
               percentile(50), percentile(10), percentile(90));
}

}  // namespace

void measure_large_tests() {
    measure_large_test("2 MB in and out", lines_of_numbers(2, 10, 1'000'000'000), 50);
    measure_large_test("20 MB in and out", lines_of_numbers(20, 10, 1'000'000'000), 8);
    measure_large_test("100 MB in and out", lines_of_numbers(100, 10, 1'000'000'000), 3);
    measure_large_test("20 MB of short lines", lines_of_numbers(20, 1, 10), 8);
}

void measure_languages() {
    const EchoPackages packages("1\n", 12);
    const test::Scratch& scratch = packages.scratch;
    if (is_installed("pypy3")) {
        const std::string source = scratch.write("echo.py", "print(input())\n");
        race_one_more_test("one more test on PyPy", packages, source, "pypy3",
                           "pypy3 " + source + R"( <"$1")");
    }
    if (!is_installed("java")) {
        return;
    }
    const auto compile = [&](std::string_view text) {
        const std::string source = scratch.write("Main.java", text);
        return cost_of({toolchain::find_tool("javac").value_or("javac"), source}).time;
    };
    for (const auto& [work, text] : {std::pair{"one more test in Java, with a Scanner", java_with_scanner},
                                     {"one more test in Java, with a BufferedReader", java_with_reader}}) {
        compile(text);
        race_one_more_test(work, packages, scratch / "Main.java", "java",
                           fmt::format(R"(java -cp {} Main <"$1")", scratch.path().native()));
    }
    const auto never_seen = [] {
        return fmt::format("{}// {}\n", java_with_scanner, std::random_device()());
    };
    const auto grade = [&] {
        return cost_of(
                   test::judge_words({"grade", scratch / "few", scratch.write("Main.java", never_seen())}))
            .time;
    };
    print_beside_baseline("a new Java source, on two tests", "javac",
                          race({{.name = "javac", .measure = [&] { return compile(never_seen()); }},
                                {.name = "judge", .measure = grade}},
                               7));
}

void measure_spread() {
    print_spread("computing", "1\n", "spin.cpp", R"(#include <cstdio>
int main() { unsigned long x = 1; for (int i = 0; i < 50000000; ++i) x = x * x + 3; std::puts(x ? "1" : "0"); })");
    print_spread("copying 20 MB", lines_of_numbers(20, 10, 1'000'000'000), "copy.cpp", copying_program);
    if (is_installed("java")) {
        print_spread("starting Java", "1\n", "Main.java", java_with_scanner);
    }
}

}  // namespace judge::benchmark
