// `judge check` on 100 MB, beside cmp.
#include <fmt/format.h>

#include <random>

#include "judge/base/text/text.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/support/command.hpp"
#include "tests/support/scratch.hpp"

namespace judge::benchmark {

void measure_checkers() {
    constexpr double megabytes = 100;
    std::mt19937 random(1);
    std::string text;
    while (static_cast<double>(text.size()) < megabytes * 1e6) {
        for (int column = 0; column < 4; ++column) {
            text.append(std::to_string(random() % 1'000'000)).push_back(column < 3 ? ' ' : '\n');
        }
    }
    const test::Scratch scratch;
    const std::string answer = scratch.write("answer", text);
    const std::string equal = scratch.write("equal", text);
    const std::string line_ends = scratch.write("line-ends", replace_all(text, "\n", " \r\n"));
    const std::string doubled = scratch.write("doubled", replace_all(text, " ", "  "));

    const auto checking = [&](const std::string& checker, const std::string& output,
                              const std::string& case_name) {
        return Contender{.name = checker + ", " + case_name, .measure = [=] {
                             return cost_of(test::judge_words({"check", checker, answer, output})).time;
                         }};
    };
    const std::vector<Contender> contenders{
        {.name = "cmp, equal",
         .measure = [&] { return cost_of({find_on_path("cmp").value_or("cmp"), answer, equal}).time; }},
        checking("exact", equal, "equal"),
        checking("tokens", equal, "equal"),
        checking("exact", line_ends, "a space and CRLF on each line"),
        checking("tokens", line_ends, "a space and CRLF on each line"),
        checking("tokens", doubled, "each space doubled"),
    };
    const std::vector<Seconds> times = race(contenders, 7);
    for (std::size_t index = 0; index < times.size(); ++index) {
        fmt::print("{:<42}{:7.1f} ms {:6.2f} x {:7.0f} MB/s\n", contenders[index].name,
                   1000 * times[index].count(), times[index] / times[0], megabytes / times[index].count());
    }
}

}  // namespace judge::benchmark
