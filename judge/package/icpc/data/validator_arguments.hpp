#pragma once

#include "judge/base/text/text.hpp"
#include "judge/base/text/yaml.hpp"
#include "judge/model/problem.hpp"

namespace judge::package {

// A list, or the legacy format's line of words.
inline std::vector<std::string> read_words(const Yaml& yaml) {
    return yaml.is_list() ? yaml.texts() : split(yaml.text(), " \t\n");
}

// Words for all validators, a map from their names to words, or the legacy format's {name, flags}.
inline ValidatorArguments read_validator_arguments(const Yaml& yaml) {
    if (!yaml.is_map()) {
        return {{"", read_words(yaml)}};
    }
    if (const std::optional<Yaml> flags = yaml.find("flags")) {
        const std::optional<Yaml> name = yaml.find("name");
        return {{name ? name->text() : "", read_words(*flags)}};
    }
    ValidatorArguments arguments;
    for (const auto& [name, words] : yaml.entries()) {
        arguments[name] = read_words(words);
    }
    return arguments;
}

}  // namespace judge::package
