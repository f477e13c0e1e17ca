#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/base/text/yaml.hpp"

// The command and the count of a rule in generators.yaml.
namespace judge::package {

// As a POSIX shell splits them, with nothing expanded. Nothing if a quote or an escape is left open.
std::optional<std::vector<std::string>> shell_words(std::string_view command);

// What "{seed}" stands for. `count` is 1 for a rule without one.
std::uint32_t seed_of_command(std::string_view salt, std::int64_t count, std::string_view command);

// The values of "3", "[2, 3, 5]" or "-4..=5".
std::vector<std::int64_t> read_count(const Yaml& yaml);

}  // namespace judge::package
