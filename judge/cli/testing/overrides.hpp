#pragma once

#include "judge/model/problem.hpp"

namespace judge::cli {

// The flags that change how a problem is judged.
struct Overrides {
    std::optional<double> time_limit_seconds;
    std::optional<std::uint64_t> memory_limit_mebibytes;
    std::string checker;           // a built-in one's name, or a path
    std::string checker_protocol;  // "icpc" or "testlib"; empty to go by its source
    std::optional<double> tolerance;
    std::string io;
    std::string input_file;
    std::string output_file;

    bool changes_what_passes() const {
        return time_limit_seconds || memory_limit_mebibytes || !checker.empty() || tolerance;
    }
};

// Throws InputError for one that does not fit the problem.
void apply_overrides(Problem& problem, const Overrides& overrides);

}  // namespace judge::cli
