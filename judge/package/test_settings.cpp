#include "judge/package/test_settings.hpp"

#include "checkers/check.hpp"
#include "judge/base/encoding.hpp"
#include "judge/package/validator_arguments.hpp"

namespace judge::package {
namespace {

void read_checker_arguments(const Problem& problem, const Yaml& yaml, TestCase& test) {
    const ValidatorArguments given = read_validator_arguments(yaml);
    if (given.size() > 1 || (yaml.is_map() && problem.output_validators.size() > 1)) {
        yaml.refuse("all output validators get the same arguments", "Give the arguments without a name.");
    }
    test.checker_arguments = problem.checker_arguments;
    for (const auto& [validator, words] : given) {
        test.checker_arguments.insert(test.checker_arguments.end(), words.begin(), words.end());
    }
    if (problem.output_validators.empty()) {
        if (const auto error = checkers::argument_error(problem.checker, test.checker_arguments)) {
            yaml.refuse(*error, "Give each word as its own item, like [float_tolerance, 1e-6].");
        }
    }
}

void apply_file(const Problem& problem, const Yaml& yaml, TestCase& test) {
    for (const auto& [key, value] : yaml.entries()) {
        if (!yaml.find(key)) {
            continue;
        }
        if (key == "args") {
            test.arguments = value.texts();
        } else if (key == "output_validator_args" || key == "output_validator_flags") {
            read_checker_arguments(problem, value, test);
        } else if (key == "input_validator_args" || key == "input_validator_flags") {
            test.validator_arguments = read_validator_arguments(value);
        } else if (key == "hint") {
            test.hint = value.text();
        }
    }
}

}  // namespace

void apply_settings(const Problem& problem, const DataFolder& data, TestCase& test) {
    test.checker_arguments = problem.checker_arguments;
    fs::path folder;
    for (const fs::path& part : fs::path(test.name)) {
        if (const auto found = data.settings().find(folder); found != data.settings().end()) {
            apply_file(problem, found->second, test);
        }
        folder /= part;
    }
    if (data.has(test.name + ".hint")) {
        test.hint = plain_text(read_file(data.path(test.name + ".hint"), kibibytes(64)));
    }
    if (data.has(test.name + ".yaml")) {
        const Yaml yaml = Yaml::load(data.path(test.name + ".yaml"), problem.constants);
        yaml.allow_only({"args", "input_validator_args", "output_validator_args", "input_visualizer_args",
                         "output_visualizer_args", "full_feedback", "hint", "description"});
        apply_file(problem, yaml, test);
    }
    const std::string files_folder = test.name + ".files/";
    if (const auto next = data.files().lower_bound(files_folder);
        next != data.files().end() && next->starts_with(files_folder)) {
        test.files = data.path(test.name + ".files");
    }
}

}  // namespace judge::package
