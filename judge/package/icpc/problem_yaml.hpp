#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// What problem.yaml says of the rest of the package.
struct Manifest {
    bool scoring = false;
    std::optional<bool> custom_validation{};  // the legacy format's word on it
    bool validator_scores = false;
    std::vector<std::string> validator_flags{};
};

Manifest read_problem_yaml(Problem& problem);

// Throws the InputError for a sound package that needs what the judge lacks.
[[noreturn]] void refuse_unsupported(const fs::path& file, std::string_view feature);

}  // namespace judge::package
