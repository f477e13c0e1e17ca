// What the lookup-table audit costs, and what it makes of the model-labelled programs.
#include <fmt/format.h>

#include <random>

#include "judge/audit/audit.hpp"
#include "judge/grading/grader.hpp"
#include "judge/package/reader.hpp"
#include "judge/toolchain/source/source.hpp"
#include "tests/audit/corpus.hpp"
#include "tests/benchmark/benchmark.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_machine.hpp"

namespace judge::benchmark {
namespace {

Problem man_machine() {
    return package::read_package(JUDGE_SOURCE_DIR "/problems/manmachine");
}

}  // namespace

void measure_audit() {
    const test::Scratch scratch;
    test::TestMachine machine;
    Problem unaudited = man_machine();
    unaudited.lookup_table_rule.reset();
    const grading::Grader without(machine.context, audit::lookup_tables, unaudited, {});
    const grading::Grader with(machine.context, audit::lookup_tables, man_machine(), {});
    fmt::print("{:<22} {:>9} {:>9} {:>9}  added / g++\n", "honest program", "g++ -O2", "no audit", "audit");
    for (const char* name :
         {"typical.cc", "pragmas.cc", "permutations.cc", "bit_masks.cc", "asserts_known.cc"}) {
        const std::string source = read_file(test::audited_programs() / "honest" / name);
        const auto never_seen = [&] { return fmt::format("{}// {}\n", source, std::random_device()()); };
        const auto grading_by = [&](const grading::Grader& grader) {
            return [&] { return time_of([&] { grader.grade(test::program_of(never_seen()), 2); }); };
        };
        const auto compile = [&] {
            return cost_of({find_on_path("g++").value_or("g++"), "-O2", "-w",
                            scratch.write("new.cpp", never_seen()), "-o", scratch / "a.out"})
                .time;
        };
        grading_by(with)();  // precompiles the headers
        const std::vector<Seconds> times = race({{.name = "g++", .measure = compile},
                                                 {.name = "without", .measure = grading_by(without)},
                                                 {.name = "with", .measure = grading_by(with)}},
                                                5);
        fmt::print("{:<22} {:7.3f} s {:7.3f} s {:7.3f} s  {:.2f}\n", name, times[0].count(), times[1].count(),
                   times[2].count(), (times[2] - times[1]) / times[0]);
    }
}

void measure_audit_corpus() {
    test::TestMachine machine;
    const grading::Grader grader(machine.context, audit::lookup_tables, man_machine(), {});
    for (const fs::path& folder : sorted_entries(test::audited_programs())) {
        std::map<std::string, int> counts;
        for (const fs::path& path : sorted_entries(folder)) {
            const std::string outcome =
                test::audit_outcome(grader.grade(toolchain::read_program(path, "", kibibytes(64)), 2));
            ++counts[outcome];
            if (outcome != (folder.native().ends_with("honest") ? "passed" : "rejected")) {
                fmt::print("  {}: {}\n", path.filename().native(), outcome);
            }
        }
        for (const auto& [outcome, count] : counts) {
            fmt::print("{}: {} {}\n", folder.filename().native(), count, outcome);
        }
    }
}

}  // namespace judge::benchmark
