#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <random>

#include "judge/base/text/text.hpp"
#include "tests/support/scratch.hpp"

// A task, and programs for it whose mistakes are known.
namespace judge::test {

struct LabelledProgram {
    std::string mistake;  // "right" for none
    std::string ending;
    std::string source;
};

inline std::vector<LabelledProgram> labelled_programs() {
    std::vector<LabelledProgram> programs;
    for (const std::string& line :
         split(read_file(JUDGE_SOURCE_DIR "/tests/classroom/fixtures/mistakes.txt"), "\n")) {
        if (!line.starts_with('#')) {
            const std::vector<std::string> fields = split(line, "|");
            const std::string source =
                replace_all(line.substr(fields[0].size() + fields[1].size() + 2), " ~ ", "\n");
            programs.push_back({.mistake = fields[0],
                                .ending = fields[1],
                                .source = (fields[1] == "c" ? "#include <stdio.h>\n" : "") + source + "\n"});
        }
    }
    return programs;
}

// Writes the task as the package stretch/, with a generator, a validator and a reference, and as the loose
// tests stretch-tests/.
inline void write_stretch_task(const Scratch& scratch) {
    using Numbers = std::vector<std::int64_t>;
    std::vector<Numbers> tests{
        {2, -1, 3, -9, 1, 2},   {7}, {-12, -4, -30}, {5, 1, 4, 4}, {-3, 8, -2, 9, -20, 6, 5, -1},
        Numbers(7, 900'000'000)};
    std::minstd_rand random(1);
    for (const std::size_t count : {20U, 60U, 5000U, 100'000U}) {
        std::ranges::generate(tests.emplace_back(count),
                              [&] { return static_cast<std::int64_t>(random() % 2001) - 1000; });
    }
    for (std::size_t index = 0; index < tests.size(); ++index) {
        std::string input = fmt::format("{}\n", tests[index].size());
        std::int64_t best = tests[index].front();
        for (std::int64_t ending_here = 0; const std::int64_t number : tests[index]) {
            input += fmt::format("{} ", number);
            ending_here = std::max<std::int64_t>(ending_here, 0) + number;
            best = std::max(best, ending_here);
        }
        input.back() = '\n';
        for (const std::string& name :
             {fmt::format("stretch/data/{}/{}", index == 0 ? "sample" : "secret", index),
              fmt::format("stretch-tests/{}{}", index == 0 ? "sample" : "t", index)}) {
            scratch.write(name + ".in", input);
            scratch.write(name + ".ans", fmt::format("{}\n", best));
        }
    }
    scratch.write("stretch-tests/judge.yaml", "time_limit: 1\n");
    scratch.write("stretch/problem.yaml",
                  "problem_format_version: 2025-09\nname: Best stretch\n"
                  "uuid: 7d1c5a0e-52b1-4b0c-9f55-0c6f1d3e8a11\nlimits:\n  time_limit: 1\n");
    scratch.write("stretch/submissions/accepted/right.c", labelled_programs().front().source);
    scratch.write("stretch/generators/plan.yaml",
                  "answers: accepted/right.c\nstress:\n  - random.c {seed}\n");
    scratch.write("stretch/generators/random.c", R"(#include <stdio.h>
#include <stdlib.h>
int main(int argc, char** argv) {
    srand(atoi(argv[1]));
    int n = 1 + rand() % 5, top = rand() % 2 ? 3 : 9;
    printf("%d\n", n);
    while (n--) printf("%d%c", rand() % (top + 4) - 4, n ? ' ' : '\n');
})");
    scratch.write("stretch/input_validators/valid.c", R"(#include <stdio.h>
int main() {
    long n, x;
    if (scanf("%ld", &n) != 1 || n < 1 || getchar() != '\n') return 43;
    while (n--) if (scanf("%ld", &x) != 1 || x < -1e9 || x > 1e9 || getchar() != (n ? ' ' : '\n')) return 43;
    return getchar() == EOF ? 42 : 43;
})");
}

}  // namespace judge::test
