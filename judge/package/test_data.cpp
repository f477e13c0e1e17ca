#include "judge/package/test_data.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <set>

#include "checkers/check.hpp"
#include "judge/base/text.hpp"
#include "judge/package/names.hpp"
#include "judge/package/near_miss.hpp"
#include "judge/package/plan.hpp"
#include "judge/package/validator_arguments.hpp"
#include "judge/package/yaml.hpp"

namespace judge::package {
namespace {

constexpr const char* group_file = "test_group.yaml";

// Relative to data/.
using DataFiles = std::set<std::string>;

DataFiles list_data(const fs::path& data, std::initializer_list<fs::path> folders) {
    DataFiles files;
    for (const fs::path& folder : folders) {
        if (!fs::exists(fs::symlink_status(data / folder))) {
            continue;
        }
        for (const fs::path& file : list_files(data / folder, is_hidden, most_package_files)) {
            if (is_package_path(file.native())) {
                files.insert(folder / file);
            } else if (file.extension() == ".in") {
                spdlog::warn(
                    "{} is not a test: the format allows only letters, digits, '_', '-' and '.' in names",
                    printable_line((data / folder / file).native()));
            }
        }
    }
    return files;
}

std::map<std::string, TestCase> written_out_tests(const fs::path& data, const DataFiles& files) {
    std::map<std::string, TestCase> tests;
    for (const std::string& file : files) {
        const fs::path path = file;
        const std::string name = fs::path(path).replace_extension();
        if (contains(file, ".files/")) {
            continue;
        }
        if (const fs::path meant = with_usual_extension(path);
            !files.contains(meant) &&
            (meant.extension() == ".in" || meant.extension() == ".ans" || meant.extension() == ".yaml")) {
            refuse_near_miss(data / file, meant);
        }
        if (path.extension() == ".in") {
            const bool answered = files.contains(name + ".ans");
            tests[name] = {
                .name = name, .input = data / file, .answer = answered ? data / (name + ".ans") : fs::path()};
        } else if (path.filename() == "testdata.yaml") {
            refuse_package(
                data / file, "this file belongs to the legacy format, and would have no effect",
                "Rename it test_group.yaml, and its output_validator_flags to a list output_validator_args.");
        }
    }
    return tests;
}

void require_no_strays(const fs::path& data, const DataFiles& files,
                       const std::map<std::string, TestCase>& tests) {
    for (const fs::path path : files) {
        const std::string name = fs::path(path).replace_extension();
        if (contains(path.native(), ".files/")) {
            continue;
        }
        if (path.extension() == ".ans" && !files.contains(name + ".in")) {
            refuse_package(data / path, "this answer has no input",
                           fmt::format("Add {}.in, or remove the answer.", path.stem().native()));
        }
        if (path.extension() == ".yaml" && path.filename() != group_file && !tests.contains(name)) {
            refuse_package(data / path, "these settings belong to no test",
                           "Name the file after a test, or test_group.yaml for the whole folder.");
        }
    }
}

void apply_settings(const Problem& problem, const Yaml& yaml, TestCase& test) {
    if (const std::optional<Yaml> arguments = yaml.find("args")) {
        test.arguments = arguments->texts();
    }
    if (const std::optional<Yaml> arguments = yaml.find("output_validator_args")) {
        test.checker_arguments = arguments->texts();
        if (const auto error = checkers::argument_error(problem.checker, test.checker_arguments);
            error && problem.output_validator.empty()) {
            arguments->refuse(*error, "Give each word as its own item, like [float_tolerance, 1e-6].");
        }
    }
    if (const std::optional<Yaml> arguments = yaml.find("input_validator_args")) {
        test.validator_arguments = read_validator_arguments(*arguments);
    }
    if (const std::optional<Yaml> hint = yaml.find("hint")) {
        test.hint = hint->text();
    }
}

class Settings {
public:
    Settings(const Problem& problem, const DataFiles& files) : problem_(problem), files_(files) {}

    // Returns the test's group: the nearest folder above it that has settings.
    std::string apply_to(TestCase& test) {
        fs::path folder;
        fs::path group = *fs::path(test.name).begin();
        for (const fs::path& part : fs::path(test.name).parent_path()) {
            folder /= part;
            if (files_.contains(folder / group_file)) {
                apply_settings(problem_, group_settings(folder), test);
                group = folder;
            }
        }
        if (files_.contains(test.name + ".yaml")) {
            const Yaml yaml = load(test.name + ".yaml");
            yaml.allow_only({"args", "input_validator_args", "output_validator_args", "input_visualizer_args",
                             "output_visualizer_args", "full_feedback", "hint", "description"});
            apply_settings(problem_, yaml, test);
        }
        const std::string files_folder = test.name + ".files/";
        if (const auto next = files_.lower_bound(files_folder);
            next != files_.end() && next->starts_with(files_folder)) {
            test.files = problem_.directory / "data" / (test.name + ".files");
        }
        return group;
    }

private:
    Yaml load(const fs::path& file) const {
        return Yaml::load(problem_.directory / "data" / file, problem_.constants);
    }

    const Yaml& group_settings(const fs::path& folder) {
        if (!groups_.contains(folder)) {
            const Yaml yaml = load(folder / group_file);
            yaml.allow_only({"max_score", "score_aggregation", "static_validation_score", "require_pass",
                             "args", "input_validator_args", "static_validator_args", "output_validator_args",
                             "input_visualizer_args", "output_visualizer_args", "full_feedback"});
            groups_.emplace(folder, yaml);
        }
        return groups_.at(folder);
    }

    const Problem& problem_;
    const DataFiles& files_;
    std::map<std::string, Yaml> groups_;
};

}  // namespace

std::vector<TestCase> read_validation_tests(const Problem& problem, const fs::path& folder) {
    const fs::path data = problem.directory / "data";
    const DataFiles files = list_data(data, {folder});
    Settings settings(problem, files);
    std::vector<TestCase> tests;
    for (auto& [name, test] : written_out_tests(data, files)) {
        settings.apply_to(test);
        tests.push_back(std::move(test));
    }
    return tests;
}

void read_tests(Problem& problem) {
    const fs::path data = problem.directory / "data";
    for (const char* misplaced : {group_file, "testdata.yaml"}) {
        if (fs::exists(data / misplaced)) {
            refuse_package(data / misplaced, "settings directly in data/ would have no effect",
                           "Put them in data/sample/test_group.yaml and data/secret/test_group.yaml.");
        }
    }
    const DataFiles files = list_data(data, {"sample", "secret"});
    std::map<std::string, TestCase> tests = written_out_tests(data, files);
    read_plan(problem, tests);
    require_no_strays(data, files, tests);

    Settings settings(problem, files);
    std::map<std::pair<std::string, std::string>, TestCase> by_group_and_name;
    for (auto& [name, test] : tests) {
        if (test.answer.empty() && !problem.generation) {
            refuse_package(test.input, "this test has no answer",
                           fmt::format("Add {}.ans beside it.", test.input.stem().native()));
        }
        std::string group = settings.apply_to(test);
        by_group_and_name.emplace(std::pair(std::move(group), name), std::move(test));
    }
    for (auto& [order, test] : by_group_and_name) {
        problem.tests.push_back(std::move(test));
    }
    if (std::ranges::all_of(problem.tests, &TestCase::is_sample)) {
        refuse_package(data / "secret", "there are no secret tests",
                       "Add at least one pair like 1.in and 1.ans.");
    }
}

}  // namespace judge::package
