#pragma once

#include "judge/base/text/yaml.hpp"

namespace judge::package {

struct MatchedCases {
    bool is_batch = false;
    std::vector<std::pair<std::string, std::string>> files{};  // each an input and its answer
};

// The cases and batches that DMOJ finds among an archive's names when init.yml lists none. `formats` is the
// map under test_cases, and `archive` the key to blame.
std::vector<MatchedCases> dmoj_cases_by_name(const std::vector<fs::path>& names,
                                             const std::optional<Yaml>& formats, const Yaml& archive);

}  // namespace judge::package
