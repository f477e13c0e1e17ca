#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// What the rest of the reader needs to know of that file.
struct JudgeYaml {
    bool states_processes = false;
    std::optional<Protocol> checker_protocol{};  // nothing to go by the sources
};

// Fills in what judge.yaml says, or its defaults where there is none.
JudgeYaml read_judge_yaml(Problem& problem);

}  // namespace judge::package
