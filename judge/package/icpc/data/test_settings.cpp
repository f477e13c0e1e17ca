#include "judge/package/icpc/data/test_settings.hpp"

#include <fmt/format.h>

#include "checkers/check.hpp"
#include "judge/base/text/text_file.hpp"
#include "judge/package/icpc/data/validator_arguments.hpp"

namespace judge::package {
namespace {

// Its whole name, or nothing. A file may be named without its ending.
std::string output_validator_named(const Problem& problem, const std::string& name) {
    std::string found;
    for (const fs::path& validator : problem.output_validators) {
        if (validator.filename() == name || (found.empty() && validator.stem() == name)) {
            found = validator.filename();
        }
    }
    return found;
}

// The legacy format lets a folder name the one validator that judges it, with flags or without.
ValidatorArguments read_output_validator_choice(const Problem& problem, const Yaml& yaml) {
    if (const std::optional<Yaml> name = yaml.is_map() ? yaml.find("name") : std::nullopt;
        name && !yaml.find("flags")) {
        return {{name->text(), {}}};
    }
    if (!yaml.is_map() && !yaml.is_list() && problem.output_validators.size() > 1 &&
        !output_validator_named(problem, yaml.text()).empty()) {
        return {{yaml.text(), {}}};
    }
    return read_validator_arguments(yaml);
}

void read_checker_arguments(const Problem& problem, const Yaml& yaml, TestCase& test) {
    const ValidatorArguments given = read_output_validator_choice(problem, yaml);
    if (given.size() > 1) {
        yaml.refuse("only one output validator can be named",
                    "Name one, or give the arguments without a name.");
    }
    const std::string name =
        given.empty() || problem.output_validators.size() < 2 ? "" : given.begin()->first;
    test.output_validator = name.empty() ? "" : output_validator_named(problem, name);
    if (!name.empty() && test.output_validator.empty()) {
        yaml.refuse(fmt::format("there is no output validator \"{}\"", name),
                    "Give the name of a program in output_validators/.");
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
        } else if (key == "full_feedback") {
            test.full_feedback = value.boolean();
        }
    }
}

StandIns stand_ins_of(const DataFolder& data, const std::string& test) {
    const auto first_of = [&](std::initializer_list<const char*> endings) {
        for (const char* ending : endings) {
            if (data.has(test + ending)) {
                return data.path(test + ending);
            }
        }
        return fs::path();
    };
    return {.shown_input = first_of({".in.statement"}),
            .shown_answer = first_of({".ans.statement", ".out"}),
            .input_download = first_of({".in.download"}),
            .answer_download = first_of({".ans.download", ".out"}),
            .interaction = first_of({".interaction"})};
}

}  // namespace

void apply_settings(const Problem& problem, const DataFolder& data, TestCase& test) {
    test.checker_arguments = problem.checker_arguments;
    test.stand_ins = stand_ins_of(data, test.name);
    fs::path folder;
    for (const fs::path& part : fs::path(test.name)) {
        if (const auto found = data.settings().find(folder); found != data.settings().end()) {
            apply_file(problem, found->second, test);
        }
        folder /= part;
    }
    if (data.has(test.name + ".hint")) {
        test.hint = read_text_file(data.path(test.name + ".hint"), kibibytes(64));
    }
    if (const std::optional<Yaml> yaml = data.settings_of_test(problem, test.name)) {
        yaml->allow_only({"args", "input_validator_args", "output_validator_args", "input_visualizer_args",
                          "output_visualizer_args", "full_feedback", "hint", "description"});
        apply_file(problem, *yaml, test);
    }
    const std::string files_folder = test.name + ".files/";
    if (const auto next = data.files().lower_bound(files_folder);
        next != data.files().end() && next->starts_with(files_folder)) {
        test.files = data.path(test.name + ".files");
    }
}

}  // namespace judge::package
