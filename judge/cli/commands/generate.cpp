#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/console.hpp"
#include "judge/cli/machine.hpp"
#include "judge/grading/testdata/rule_comparison.hpp"
#include "judge/grading/testdata/test_set.hpp"
#include "judge/package/icpc/data/plan.hpp"

namespace judge::cli {
namespace {

// It pins nothing, so all there is to do is to fill the cache, and to compare with what lies in data/.
ExitCode follow_rules(const Invocation& invocation, const Problem& problem) {
    Machine machine(invocation);
    const grading::TestSet set = grading::build_tests(machine.context, problem, grading::Selection::all);
    std::vector<TestCase> committed;
    std::ranges::copy_if(set.tests, std::back_inserter(committed), [&](const TestCase& test) {
        return test.input == problem.directory / "data" / (test.name + ".in");
    });
    const grading::RuleComparison comparison =
        grading::compare_with_rules(machine.context, problem, committed);
    const std::size_t files = comparison.files + (2 * (set.tests.size() - committed.size()));
    Json changes = Json::array();
    std::string text;
    for (const std::string& file : comparison.differing) {
        changes.push_back({{"file", file}, {"change", "changed"}});
        text += fmt::format("  differs {}\n", printable_line(file));
    }
    text += fmt::format("Generated {} from generators.yaml", counted(files, "file"));
    if (!changes.empty()) {
        text += "; what lies in data/ is kept and judged, so remove those files to use the new ones";
    } else if (comparison.files > 0) {
        text += fmt::format("; the {} that data/ has too are the same", comparison.files);
    }
    if (invocation.console.wants_json()) {
        invocation.console.print_json({{"problem", {{"id", problem.id}}},
                                       {"hashes_file", ""},
                                       {"files_total", files},
                                       {"changes", changes}});
    } else {
        invocation.console.print(text + "\n");
    }
    return ExitCode::success;
}

}  // namespace

ExitCode generate(const Invocation& invocation, const std::string& name) {
    const Problem problem = load_problem(invocation, name);
    if (problem.generation && !problem.generation->rules_file.empty()) {
        return follow_rules(invocation, problem);
    }
    if (problem.unpacked || problem.format == PackageFormat::polygon || problem.is_olympiad_task()) {
        throw InputError(
            {.code = "no-plan",
             .message = problem.unpacked
                            ? "hashes cannot be written into an archive"
                            : "a Polygon package or an olympiad task keeps no hashes of its tests",
             .hint = "Its tests are made on first use; `judge export` writes them out.",
             .file = name});
    }
    if (!problem.generation) {
        throw InputError(
            {.code = "no-plan",
             .message = "there is no plan to generate tests from",
             .hint = R"(Write one with "answers: accepted/FILE" and "tests: {secret/NAME: GENERATOR ARGS}".)",
             .file = problem.generators / "plan.yaml"});
    }
    const Generation& pinned = *problem.generation;
    Machine machine(invocation);
    const TemporaryDirectory directory(machine.cache.scratch(), "tests-");
    const std::map<std::string, std::string> hashes =
        grading::generate_tests(machine.context, problem, directory.path());

    Json changes = Json::array();
    std::string text;
    const auto note = [&](std::string_view change, const std::string& file) {
        changes.push_back({{"file", file}, {"change", change}});
        text += fmt::format("  {:<8}{}\n", change, printable_line(file));
    };
    for (const auto& [file, hash] : hashes) {
        if (!pinned.hashes.contains(file) || pinned.hashes.at(file) != hash) {
            note(pinned.hashes.contains(file) ? "changed" : "added", file);
        }
    }
    for (const auto& [file, hash] : pinned.hashes) {
        if (!hashes.contains(file)) {
            note("removed", file);
        }
    }
    if (!changes.empty()) {
        replace_file(pinned.hashes_file, package::format_hashes(hashes));
    }

    Console& console = invocation.console;
    if (console.wants_json()) {
        console.print_json({{"problem", {{"id", problem.id}}},
                            {"hashes_file", pinned.hashes_file.native()},
                            {"files_total", hashes.size()},
                            {"changes", changes}});
    } else {
        console.print(fmt::format("{}Generated {}; {} {}\n", text, counted(hashes.size(), "file"),
                                  changes.empty() ? "all match" : "wrote",
                                  printable_line(pinned.hashes_file.native())));
    }
    return ExitCode::success;
}

}  // namespace judge::cli
