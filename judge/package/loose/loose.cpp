#include "judge/package/loose/loose.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>

#include "judge/base/text/text.hpp"
#include "judge/package/loose/test_search.hpp"
#include "judge/package/near_miss.hpp"
#include "judge/package/settings.hpp"

namespace judge::package {
namespace {

std::string first_few(const std::vector<std::string>& names) {
    constexpr std::size_t most_named = 10;
    const std::size_t named = std::min(names.size(), most_named);
    return fmt::format("{}{}", fmt::join(std::span(names).first(named), ", "),
                       named < names.size() ? fmt::format(" and {} more", names.size() - named) : "");
}

// The first of these files that is there, or nothing.
std::string first_present(const fs::path& directory, std::string_view names) {
    for (const std::string& name : split(names, " ")) {
        if (std::error_code unusable; fs::exists(directory / name, unusable)) {
            return name;
        }
    }
    return {};
}

[[noreturn]] void refuse_as_testless(const fs::path& directory, const FoundTests& found) {
    std::string hint =
        "Save a test as 1.in and 1.out, or name the tests' folder or ZIP archive. `judge list` shows the "
        "bundled problems.";
    if (!found.unreadable.empty()) {
        hint = fmt::format("Check that you may read {}.", first_few(found.unreadable));
    } else if (!found.lone_answers.empty()) {
        hint = fmt::format("These look like answers, but have no inputs: {}.", first_few(found.lone_answers));
    } else if (!found.packages.empty()) {
        hint = fmt::format("Name one of the packages in it: {}.", first_few(found.packages));
    }
    refuse_package(
        directory,
        fmt::format(
            "there are no tests here, and no problem.yaml or problem.xml; looked in all subfolders for {}",
            sought_tests),
        hint);
}

bool is_named_as_sample(const std::string& path) {
    const std::string name = lower_case(path);
    return contains(name, "sample") || contains(name, "example") || contains(name, "dummy");
}

void add_loose_tests(Problem& problem, const FoundTests& found) {
    for (const PairedFiles& files : found.tests) {
        if (files.answers.size() > 1) {
            throw InputError({.code = "ambiguous-answer",
                              .message = fmt::format("looked for one answer to this input, and found {}: {}",
                                                     files.answers.size(), first_few(files.answers)),
                              .hint = "Keep the right one, and remove or rename the rest.",
                              .file = problem.directory / files.input});
        }
        TestCase test{.name = printable_line(files.name),
                      .input = problem.directory / files.input,
                      .marked_sample = is_named_as_sample(files.input),
                      .unanswered = files.answers.empty()};
        if (!test.unanswered) {
            test.answer = problem.directory / files.answers.front();
            problem.limits.output = std::max(problem.limits.output, Bytes{2 * fs::file_size(test.answer)});
        }
        (test.unanswered ? problem.unanswered_tests : problem.tests).push_back(std::move(test));
    }
}

void read_loose_checker(Problem& problem, const Yaml& yaml) {
    if (const std::optional<Yaml> checker = yaml.find("checker")) {
        const fs::path path = checker->text();
        // The file may have come in someone else's archive.
        if (path.is_absolute() || std::ranges::count(path, fs::path("..")) > 0) {
            checker->refuse("the checker must lie in or under this folder",
                            "Copy it here, or name it with --checker.");
        }
        blame_key(*checker, [&] { use_checker(problem, path, problem.directory); });
    }
    if (const std::optional<Yaml> tolerance = yaml.find("tolerance")) {
        const double value = tolerance->number(0, 1e9);
        blame_key(*tolerance, [&] { use_tolerance(problem, value); });
    }
}

void apply_loose_settings(Problem& problem, const Yaml& yaml) {
    yaml.allow_only({"format", "name", "url", "time_limit", "memory_limit", "io", "input_file", "output_file",
                     "interactive", "checker", "tolerance", "processes"});
    if (const std::optional<Yaml> interactive = yaml.find("interactive");
        interactive && interactive->boolean()) {
        interactive->refuse("the problem is interactive, so its samples are dialogues and cannot be judged",
                            "Play the other side yourself, with `judge run SOURCE`.");
    }
    if (const std::optional<Yaml> url = yaml.find("url")) {
        problem.sources = {url->text()};
    }
    read_name_and_limits(problem, yaml);
    read_run_settings(problem, yaml);
    read_loose_checker(problem, yaml);
}

void remark_on_leftovers(Problem& problem, const FoundTests& found) {
    const auto remark = [&](const char* code, std::string_view what, const std::vector<std::string>& names,
                            const char* hint) {
        if (!names.empty() && !names.front().empty()) {
            problem.remarks.push_back(
                {.code = code, .message = fmt::format("{}: {}", what, first_few(names)), .hint = hint});
        }
    };
    std::vector<std::string> lone_inputs;
    lone_inputs.reserve(problem.unanswered_tests.size());
    for (const TestCase& test : problem.unanswered_tests) {
        lone_inputs.push_back(test.input.lexically_relative(problem.directory));
    }
    remark("no-answer", "not checked, for lack of an answer", lone_inputs,
           "Save each answer beside its input.");
    remark("no-input", "left out, for lack of an input", found.lone_answers,
           "Save each input beside its answer.");
    remark("unreadable-folder", "left out, as they cannot be read", found.unreadable,
           "Check their permissions.");
    remark("nested-package", "left out, as they are packages of their own", found.packages,
           "Name one to grade on it.");
    remark("unread-settings", "the limits, subtasks and checker in this file are not read",
           {first_present(problem.directory, "problem.json config.yaml config.yml")},
           "State them in judge.yaml.");
    remark("unread-settings", "the settings in subfolders are not read", found.nested_settings,
           "Name one of those folders to grade by its settings.");
    // Editors are often set up to run a program from input.txt to output.txt.
    for (const PairedFiles& test : found.tests) {
        if (!test.answers.empty() &&
            contains("/output.txt/out.txt/", "/" + lower_case(test.answers.front()) + "/")) {
            remark("doubtful-answer", "taken for an answer, though it may be your program's own output",
                   test.answers, "Rename it to expected.txt if it is right, and else remove it.");
        }
    }
}

Problem loose_problem(const fs::path& directory, const FoundTests& found) {
    Problem problem;
    problem.format = PackageFormat::loose;
    problem.directory = fs::weakly_canonical(fs::absolute(directory));
    problem.name = problem.id = problem.directory.filename();
    problem.generators = problem.directory / "generators";
    problem.submissions = problem.directory / "submissions";
    problem.limits = {
        .time = Seconds(2), .memory = mebibytes(1024), .output = mebibytes(64), .code = mebibytes(4)};
    problem.timing.has_steps = false;
    problem.assumed = {.time_limit = true, .memory_limit = true, .checker = true};
    add_loose_tests(problem, found);
    if (const fs::path file = problem.directory / "judge.yaml";
        is_provided(file) && holds_loose_tests(problem.directory)) {
        apply_loose_settings(problem, load_judge_yaml(file));
    }
    return problem;
}

}  // namespace

bool holds_loose_tests(const fs::path& directory) {
    // Its tests alone would be judged without its validator and its limits.
    const bool is_headless_package =
        !first_present(directory, "data/secret data/sample").empty() &&
        !first_present(directory,
                       "output_validator output_validators statement problem_statement submissions")
             .empty();
    return !has_manifest(directory) && !is_headless_package && !is_provided(directory / "problem.yaml");
}

Problem read_loose_settings(const fs::path& directory) {
    return loose_problem(directory, {});
}

Problem read_loose_tests(const fs::path& directory) {
    const FoundTests found = search_for_tests(fs::canonical(directory));
    Problem problem = loose_problem(directory, found);
    if (found.tests.empty()) {
        refuse_as_testless(problem.directory, found);
    }
    remark_on_leftovers(problem, found);
    return problem;
}

}  // namespace judge::package
