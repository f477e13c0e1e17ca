#pragma once

#include "judge/base/text/yaml.hpp"
#include "judge/model/problem.hpp"

// Real packages mix the format's versions. Whatever has a meaning in any version is honoured, with a remark.
namespace judge::package {

struct KnownKeys {
    std::string_view shared;  // each a list of words
    std::string_view legacy_only{};
    std::string_view new_only{};
    std::string_view pc2_only{};  // what PC² adds to the legacy format
};

// Refuses what looks like a misspelt key, and remarks on other keys that the problem's version lacks.
void check_keys(Problem& problem, const Yaml& yaml, const fs::path& file, const KnownKeys& keys);

void remark_on_mixture(Problem& problem, const fs::path& file, std::string_view what, int line = 0);
// For the names under `languages` and in include/.
void remark_on_unknown_languages(Problem& problem);
void remark_on_outside_links(Problem& problem);

}  // namespace judge::package
