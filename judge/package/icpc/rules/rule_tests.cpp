#include "judge/package/icpc/rules/rule_tests.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/files/temporary_directory.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/near_miss.hpp"

namespace judge::package {
namespace {

// Where the text of the rules lies as files, for as long as any copy of the problem lives.
const fs::path& literal_folder(Generation& generation) {
    if (!generation.literal_files) {
        generation.literal_files =
            std::make_shared<TemporaryDirectory>(fs::temp_directory_path(), "judge-rules-");
    }
    return std::static_pointer_cast<const TemporaryDirectory>(generation.literal_files)->path();
}

// An input or an answer may lie anywhere. The other files are known by their names.
fs::path as_file(Generation& generation, const std::string& name, const RuleFile& file) {
    if (!file.copied.empty() &&
        (name.ends_with(".in") || name.ends_with(".ans") || name.ends_with(".yaml"))) {
        return file.copied;
    }
    fs::path path = literal_folder(generation) / name;
    write_file(path, file.copied.empty() ? file.text : read_file(file.copied));
    return path;
}

// BAPCtools picks one at random, and writes it into the file.
fs::path first_accepted_solution(const Problem& problem) {
    const fs::path folder = problem.submissions / "accepted";
    std::vector<fs::path> solutions =
        fs::is_directory(folder) ? sorted_entries(folder) : std::vector<fs::path>();
    std::erase_if(solutions, [](const fs::path& path) { return is_hidden(path.filename().native()); });
    const auto first = std::ranges::min_element(
        solutions, {}, [](const fs::path& path) { return path.extension() != ".cpp"; });
    return first == solutions.end() ? fs::path() : *first;
}

TestCase test_made_by(const std::string& name, const TestRule& rule) {
    return {.name = name,
            .generator = rule.files.contains(".in") ? std::nullopt : rule.generator,
            .answered_by = rule.solution};
}

void remark_on_unused_rules(Problem& problem, Diagnostic cause) {
    cause.code = "generators-not-run";
    cause.message += ", so this file is not run, and only the tests already in data/ count";
    problem.remarks.push_back(std::move(cause));
}

}  // namespace

std::optional<Rules> find_rules(Problem& problem, const DataFolder& data) {
    const fs::path file = problem.generators / "generators.yaml";
    const bool has_plan = fs::exists(problem.generators / "plan.yaml");
    try {
        if (!is_provided(file)) {
            return std::nullopt;
        }
        if (has_plan) {
            refuse_package(file, "the package also has plan.yaml", "Keep one of the two files.");
        }
        return read_rules(problem, file);
    } catch (const InputError& error) {
        // The few that `judge stress --save` has added are no set of tests to judge by.
        const auto is_secret_input = [](const std::string& name) {
            return name.starts_with("secret/") && name.ends_with(".in") && !contains(name, "/stress-");
        };
        if (!has_plan && std::ranges::none_of(data.files(), is_secret_input)) {
            throw;
        }
        remark_on_unused_rules(problem, error.diagnostic());
        return std::nullopt;
    }
}

void start_generation(Problem& problem, const Rules& rules) {
    problem.remarks.insert(problem.remarks.end(), rules.remarks.begin(), rules.remarks.end());
    problem.generation =
        Generation{.reference = rules.solution.empty() ? first_accepted_solution(problem) : rules.solution,
                   .hashes_file = {},
                   .hashes = {},
                   .stress = rules.seeded_calls,
                   .rules_file = rules.file,
                   .listed_generators = rules.listed_generators,
                   .matches = rules.matches};
}

std::vector<TestCase> add_rule_files(Problem& problem, const Rules& rules, DataFolder& data) {
    std::vector<TestCase> tests;
    for (const auto& [file, settings] : rules.group_settings) {
        if (data.covers(file) && !data.settings().contains(fs::path(file).parent_path())) {
            data.add_settings(problem, file, settings);
        }
    }
    for (const auto& [name, rule] : rules.tests) {
        if (!data.covers(name) || !problem.generation) {
            continue;
        }
        // The rule's answer is for the rule's input, which may no longer be the one in data/.
        const bool is_committed = data.has(name + ".in");
        for (const auto& [ending, file] : rule.files) {
            if (!data.has(name + ending) && !(is_committed && ending == ".ans")) {
                data.add_file(name + ending, as_file(*problem.generation, name + ending, file));
            }
        }
        if (rule.settings && (rule.generator || data.has(name + ".in"))) {
            data.add_test_settings(name, *rule.settings);
        }
        if (rule.generator || data.has(name + ".in")) {
            tests.push_back(test_made_by(name, rule));
        }
    }
    return tests;
}

Problem without_committed_data(const Problem& problem) {
    Problem remade = problem;
    if (!remade.generation) {
        return remade;
    }
    Generation& generation = *remade.generation;
    const Rules rules = read_rules(problem, generation.rules_file);
    generation.literal_files.reset();
    std::erase_if(remade.tests, [&](const TestCase& test) {
        return !rules.tests.contains(test.name) || rules.tests.at(test.name).is_only_mentioned;
    });
    for (TestCase& test : remade.tests) {
        const TestRule& rule = rules.tests.at(test.name);
        const auto file_for = [&](const char* ending) {
            return rule.files.contains(ending)
                       ? as_file(generation, test.name + ending, rule.files.at(ending))
                       : fs::path();
        };
        test.generator = test_made_by(test.name, rule).generator;
        test.input = file_for(".in");
        test.answer = file_for(".ans");
    }
    return remade;
}

}  // namespace judge::package
