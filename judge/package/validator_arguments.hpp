#pragma once

#include "judge/model/problem.hpp"
#include "judge/package/yaml.hpp"

namespace judge::package {

// The value of input_validator_args: one list for all validators, or a map from their names to lists.
inline ValidatorArguments read_validator_arguments(const Yaml& yaml) {
    if (!yaml.is_map()) {
        return {{"", yaml.texts()}};
    }
    ValidatorArguments arguments;
    for (const auto& [name, words] : yaml.entries()) {
        arguments[name] = words.texts();
    }
    return arguments;
}

}  // namespace judge::package
