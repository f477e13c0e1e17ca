#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/text/text.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/support/command.hpp"
#include "tests/support/made_up_source.hpp"
#include "tests/support/scratch.hpp"

namespace judge::benchmark {
namespace {

constexpr std::uint32_t sources_per_copy = 50;

// All are for one problem, which is the costly case. Each has a routine that all share, one of 20 templates,
// and four routines of its own. Every 50th is a renamed and reordered copy of the one before.
std::vector<std::string> write_made_up_class(const test::Scratch& scratch, std::uint32_t size) {
    std::vector<std::string> files;
    for (std::uint32_t student = 0; student < size; ++student) {
        const bool is_copy = student % sources_per_copy == 1;
        const std::uint32_t author = is_copy ? student - 1 : student;
        const std::uint32_t own = 100 + 4 * author;
        std::vector<std::uint32_t> seeds{0, 1 + author % 20, own, own + 1, own + 2, own + 3};
        if (is_copy) {
            std::ranges::reverse(seeds);
        }
        files.push_back(scratch.write(fmt::format("{}/{}.cpp", size, student),
                                      test::made_up_source(seeds, fmt::format("s{}x", student % 97))));
    }
    return files;
}

}  // namespace

void measure_similar() {
    const test::Scratch scratch;
    const std::vector<std::string> files = write_made_up_class(scratch, 1000);
    write_made_up_class(scratch, 10'000);
    const auto similar = [&](const char* folder) {
        return std::vector<std::string>{JUDGE_BIN_DIR "/judge", "similar", scratch / folder, "--json"};
    };
    std::vector<Contender> contenders{
        {.name = "judge similar, 1,000 sources", .measure = [&] { return cost_of(similar("1000")).time; }},
        {.name = "judge similar, 10,000 sources", .measure = [&] { return cost_of(similar("10000")).time; }}};
    if (const std::optional<std::string> sim = find_on_path("sim_c++")) {
        // Percentages, as ours are, from 50 on.
        std::vector<std::string> command{*sim, "-p", "-t", "50"};
        command.insert(command.end(), files.begin(), files.end());
        contenders.push_back({.name = "sim_c++ -p -t 50, 1,000 sources",
                              .measure = [command] { return cost_of(command).time; }});
    }
    const std::vector<Seconds> times = race(contenders, 3);
    for (std::size_t index = 0; index < times.size(); ++index) {
        fmt::print("{:<34} {:>8} {:6.2f}x\n", contenders[index].name, to_text(times[index]),
                   times[index] / times[0]);
    }
    const auto report = nlohmann::json::parse(test::Command(similar("10000")).wait().out);
    fmt::print("10,000 sources: {} at the peak; {} pairs listed, and {} copies were planted\n",
               to_text(cost_of(similar("10000")).peak_memory), report.at("pairs").size(),
               10'000 / sources_per_copy);
}

}  // namespace judge::benchmark
