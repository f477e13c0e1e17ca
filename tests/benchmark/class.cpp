// `judge class` beside `judge grade` on the same programs, and how well it sorts known mistakes.
#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/benchmark/benchmark.hpp"
#include "tests/support/command.hpp"
#include "tests/support/mistaken_class.hpp"

namespace judge::benchmark {
namespace {

std::string output_of_judge(const std::vector<std::string>& arguments, const test::CommandOptions& options) {
    const test::CommandResult result = test::run_judge(arguments, options);
    if (result.exit_code != 0 && result.exit_code != 1) {
        throw std::runtime_error("judge failed: " + excerpt(result.err + result.out, kibibytes(1)));
    }
    return result.out;
}

void measure_grouping(const test::Scratch& scratch, const std::string& problem) {
    const auto report = nlohmann::json::parse(
        output_of_judge({"--json", "class", problem, "labelled", "--output", problem + "-sorted"},
                        {.directory = scratch.path()}));
    std::vector<std::pair<std::string, std::size_t>> sorted;  // each program's mistake and group
    for (std::size_t group = 0; group < report["bugs"].size(); ++group) {
        for (const std::string id : report["bugs"][group]["students"]) {
            sorted.emplace_back(id.substr(0, id.find(' ')), group);
        }
    }
    std::map<std::pair<bool, bool>, std::size_t> pairs;  // by whether they share a mistake, and a group
    for (std::size_t one = 0; one < sorted.size(); ++one) {
        for (std::size_t other = 0; other < one; ++other) {
            ++pairs[{sorted[one].first == sorted[other].first, sorted[one].second == sorted[other].second}];
        }
    }
    fmt::print(
        "{:<14} {} wrong programs: {} of the {} pairs with one mistake are together, and {} of the {} "
        "others\n",
        problem, sorted.size(), pairs[{true, true}], pairs[{true, true}] + pairs[{true, false}],
        pairs[{false, true}], pairs[{false, true}] + pairs[{false, false}]);
}

}  // namespace

void measure_class() {
    const test::Scratch scratch;
    test::write_stretch_task(scratch);
    std::vector<test::LabelledProgram> programs = test::labelled_programs();
    for (std::size_t index = 0; const test::LabelledProgram& program : programs) {
        scratch.write(fmt::format("labelled/{} {}.{}", program.mistake, index++, program.ending),
                      program.source);
    }
    measure_grouping(scratch, "stretch");
    measure_grouping(scratch, "stretch-tests");

    // Quick programs in C, and nearly all wrong, leave the least time for all that is not judging.
    std::erase_if(programs, [](const auto& program) {
        return program.ending != "c" || program.mistake == "quadratic";
    });
    std::vector<std::string> grading{"grade", "stretch", "--all"};
    for (std::size_t student = 0; student < 300; ++student) {
        grading.push_back(
            scratch.write(fmt::format("class/{}.c", student),
                          fmt::format("// {}\n{}", student, programs[student % programs.size()].source)));
    }
    const auto timed = [&](const std::vector<std::string>& arguments, const std::string& cache) {
        return time_of([&] {
            output_of_judge(arguments, {.environment = {{"JUDGE_CACHE_DIR", scratch / cache}},
                                        .directory = scratch.path()});
        });
    };
    int round = 0;
    const auto grade = [&] { return timed(grading, fmt::format("grading-cache-{}", ++round)); };
    const auto mark = [&] {
        return timed({"class", "stretch", "class", "--output", fmt::format("marked-{}", round)},
                     fmt::format("cache-{}", round));
    };
    const std::vector<Seconds> times =
        race({{.name = "grade", .measure = grade}, {.name = "class", .measure = mark}}, 3);
    const Seconds again = mark();
    fmt::print("judge grade --all on 300 programs  {:6.2f} s\n", times[0].count());
    fmt::print("judge class on them                {:6.2f} s, {:.2f} times as long\n", times[1].count(),
               times[1] / times[0]);
    fmt::print("judge class a second time          {:6.2f} s, {:.2f} times as long\n", again.count(),
               again / times[0]);
}

}  // namespace judge::benchmark
