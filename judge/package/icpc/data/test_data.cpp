#include "judge/package/icpc/data/test_data.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judge/base/text/text.hpp"
#include "judge/package/empty_answer.hpp"
#include "judge/package/icpc/data/plan.hpp"
#include "judge/package/icpc/data/scoring.hpp"
#include "judge/package/icpc/data/test_settings.hpp"
#include "judge/package/icpc/rules/rule_tests.hpp"
#include "judge/package/near_miss.hpp"

namespace judge::package {
namespace {

using TestsByName = std::map<std::string, TestCase>;

TestsByName written_out_tests(const DataFolder& data) {
    TestsByName tests;
    for (const std::string& file : data.files()) {
        const fs::path path = file;
        const std::string name = fs::path(path).replace_extension();
        if (contains(file, ".files/")) {
            continue;
        }
        if (const fs::path meant = with_usual_extension(path);
            !data.has(meant) &&
            (meant.extension() == ".in" || meant.extension() == ".ans" || meant.extension() == ".yaml")) {
            refuse_near_miss(data.path(file), meant);
        }
        if (path.extension() == ".in") {
            tests[name] = {.name = name,
                           .input = data.path(file),
                           .answer = data.has(name + ".ans") ? data.path(name + ".ans") : fs::path()};
        }
    }
    return tests;
}

// What lies in data/ stands, and the rules supply the rest.
TestsByName tests_with_rules(Problem& problem, const Rules& rules, DataFolder& data) {
    std::vector<TestCase> planned = add_rule_files(problem, rules, data);
    TestsByName tests = written_out_tests(data);
    for (TestCase& test : planned) {
        if (const auto written = tests.find(test.name); written != tests.end()) {
            written->second.answered_by = test.answered_by;
        } else {
            test.answer = data.has(test.name + ".ans") ? data.path(test.name + ".ans") : fs::path();
            tests[test.name] = test;
        }
    }
    return tests;
}

std::vector<TestCase> validation_tests_with_rules(Problem& problem, const Rules& rules) {
    std::vector<TestCase> tests;
    for (const std::string folder : {"invalid_input", "invalid_output", "valid_output"}) {
        const auto first = rules.tests.lower_bound(folder + "/");
        if (first == rules.tests.end() || !first->first.starts_with(folder + "/")) {
            continue;
        }
        const auto remarks = problem.remarks;
        DataFolder data(problem, {folder});
        for (auto& [name, test] : tests_with_rules(problem, rules, data)) {
            apply_settings(problem, data, test);
            // No solution can answer an invalid input.
            test.answer = folder == "invalid_input" ? empty_answer() : test.answer;
            tests.push_back(std::move(test));
        }
        problem.remarks = remarks;
    }
    return tests;
}

TestsByName gather_tests(Problem& problem, DataFolder& data) {
    const std::optional<Rules> rules = find_rules(problem, data);
    if (!rules) {
        TestsByName tests = written_out_tests(data);
        read_plan(problem, tests);
        return tests;
    }
    start_generation(problem, *rules);
    std::vector<TestCase> validation_tests = validation_tests_with_rules(problem, *rules);
    if (problem.generation) {
        problem.generation->validation_tests = std::move(validation_tests);
    }
    return tests_with_rules(problem, *rules, data);
}

void require_no_strays(const DataFolder& data, const TestsByName& tests) {
    for (const fs::path path : data.files()) {
        const std::string name = fs::path(path).replace_extension();
        if (contains(path.native(), ".files/")) {
            continue;
        }
        if (path.extension() == ".ans" && !data.has(name + ".in") &&
            !(tests.contains(name) && tests.at(name).answer == data.path(path))) {
            refuse_package(data.path(path), "this answer has no input",
                           fmt::format("Add {}.in, or remove the answer.", path.stem().native()));
        }
        if (path.extension() == ".yaml" && !is_settings_file(path) && !tests.contains(name) &&
            !data.has(name + ".interaction")) {
            refuse_package(data.path(path), "these settings belong to no test",
                           "Name the file after a test, or test_group.yaml for the whole folder.");
        }
    }
}

std::string remedy_for_no_answer(const DataFolder& data, const TestCase& test) {
    const std::string stem = test.input.stem();
    for (const fs::path file : data.files()) {
        const std::string ending = lower_case(file.extension().native());
        if (fs::path(file).replace_extension() == test.name &&
            std::ranges::count(split(".out .output .sol .a .ok .answer .expected", " "), ending) > 0) {
            return fmt::format("Rename {} to {}.ans, if that is the answer.", file.filename().native(), stem);
        }
    }
    return fmt::format("Add {}.ans beside it.", stem);
}

bool has_secret_answers(const TestsByName& tests) {
    return std::ranges::any_of(tests, [](const auto& named) {
        std::error_code missing;
        return !named.second.is_sample() && fs::file_size(named.second.answer, missing) > 0 && !missing;
    });
}

bool can_be_answered(const Problem& problem, const TestCase& test) {
    const bool may_write_its_own = test.generator && test.generator->seed;
    return may_write_its_own || !test.answered_by.empty() ||
           (problem.generation && !problem.generation->reference.empty());
}

// The legacy format goes folder by folder. The new one goes by group, the nearest folder with settings.
std::string place_in_order(const DataFolder& data, bool by_folders, const std::string& name) {
    const std::string_view before_any_letter = "\x01";
    if (by_folders) {
        return replace_all(name, "/", before_any_letter);
    }
    fs::path group = fs::path(name).parent_path();
    while (group.has_parent_path() && !data.settings().contains(group)) {
        group = group.parent_path();
    }
    return fmt::format("{}{}{}", group.native(), before_any_letter, name);
}

void require_secret_tests(Problem& problem) {
    const bool only_samples = std::ranges::all_of(problem.tests, &TestCase::is_sample);
    if (problem.tests.empty() || (only_samples && !problem.is_legacy())) {
        refuse_package(problem.directory / "data/secret", "there are no secret tests",
                       "Add at least one pair like 1.in and 1.ans.");
    }
    if (only_samples) {
        problem.remarks.push_back({.code = "no-secret-tests",
                                   .message = "only the samples are judged",
                                   .hint = "Add at least one pair like 1.in and 1.ans.",
                                   .file = problem.directory / "data/secret"});
    }
}

// A package's own validator may keep anything in an answer.
void remark_on_long_answers(Problem& problem) {
    const auto is_too_long = [&](const TestCase& test) {
        std::error_code unreadable;
        return fs::file_size(test.answer, unreadable) > problem.limits.output.count && !unreadable;
    };
    if (!problem.output_validators.empty()) {
        return;
    }
    if (const auto test = std::ranges::find_if(problem.tests, is_too_long); test != problem.tests.end()) {
        problem.remarks.push_back(
            {.code = "answer-over-output-limit",
             .message = fmt::format("this answer is larger than the output limit of {}",
                                    to_text(problem.limits.output)),
             .hint = "Raise limits.output in problem.yaml, or a right solution gets OLE.",
             .file = test->answer});
    }
}

}  // namespace

std::vector<TestCase> read_validation_tests(const Problem& problem, const fs::path& folder) {
    std::vector<TestCase> tests;
    if (problem.generation) {
        std::ranges::copy_if(
            problem.generation->validation_tests, std::back_inserter(tests),
            [&](const TestCase& test) { return test.name.starts_with(folder.native() + "/"); });
    }
    if (!tests.empty()) {
        return tests;
    }
    Problem remarked_on = problem;
    const DataFolder data(remarked_on, {folder});
    for (auto& [name, test] : written_out_tests(data)) {
        apply_settings(problem, data, test);
        tests.push_back(std::move(test));
    }
    return tests;
}

void read_tests(Problem& problem, const Manifest& manifest) {
    DataFolder data(problem, {"sample", "secret"});
    TestsByName tests = gather_tests(problem, data);
    require_no_strays(data, tests);

    const bool legacy_groups = has_legacy_groups(problem, data);
    const bool secrets_have_answers = problem.interactive && has_secret_answers(tests);
    TestsByName in_order;
    while (!tests.empty()) {
        auto node = tests.extract(tests.begin());
        TestCase& test = node.mapped();
        if (test.answer.empty() && !can_be_answered(problem, test)) {
            // Where other answers say something, the interactor reads them, and a missing one is a slip.
            if (!problem.interactive || (secrets_have_answers && !test.input.empty())) {
                refuse_package(test.input, "this test has no answer", remedy_for_no_answer(data, test));
            }
            test.answer = empty_answer();
        }
        apply_settings(problem, data, test);
        node.key() = place_in_order(data, legacy_groups, test.name);
        in_order.insert(std::move(node));
    }
    problem.tests.reserve(in_order.size());
    for (auto& [place, test] : in_order) {
        problem.tests.push_back(std::move(test));
    }
    require_secret_tests(problem);
    remark_on_long_answers(problem);
    read_static_tests(problem, data);
    (legacy_groups ? read_legacy_scoring : read_new_scoring)(problem, manifest, data);
}

}  // namespace judge::package
