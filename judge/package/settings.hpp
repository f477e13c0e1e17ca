#pragma once

#include <string>

#include "judge/base/text/yaml.hpp"
#include "judge/model/problem.hpp"

// Changes to how a problem is judged, which judge.yaml or a flag asks for. Each throws InputError if it
// cannot apply.
namespace judge::package {

// A built-in checker's name, or else a program's path from `base`. Its source tells its protocol.
void use_checker(Problem& problem, const std::string& checker, const fs::path& base);
// Absolute or relative, in place of any earlier tolerance.
void use_tolerance(Problem& problem, double tolerance);
// An empty name leaves that side as it is.
void use_files(Problem& problem, const std::string& input_file, const std::string& output_file);

// Refuses a judge.yaml of a later format.
Yaml load_judge_yaml(const fs::path& file);
// Its keys `name`, `time_limit` and `memory_limit`.
void read_name_and_limits(Problem& problem, const Yaml& yaml);
// Its keys `io`, `input_file`, `output_file` and `processes`.
void read_run_settings(Problem& problem, const Yaml& yaml);

// Gives a refusal the place of the key that caused it.
void blame_key(const Yaml& key, const auto& change) {
    try {
        change();
    } catch (const InputError& error) {
        key.refuse(error.diagnostic().message, error.diagnostic().hint);
    }
}

}  // namespace judge::package
