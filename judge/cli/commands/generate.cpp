#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"
#include "judge/cli/console.hpp"
#include "judge/cli/machine.hpp"
#include "judge/grading/testdata/test_set.hpp"
#include "judge/package/icpc/data/plan.hpp"

namespace judge::cli {

ExitCode generate(const Invocation& invocation, const std::string& name) {
    const Problem problem = load_problem(invocation, name);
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
