#pragma once

#include "judge/cli/commands/commands.hpp"

namespace judge::cli {

struct StressArguments {
    std::string problem;  // empty for a search with no package
    std::string source;
    std::string against;
    std::string generator;
    std::string validator;
    std::string language;
    std::optional<double> seconds;
    std::optional<std::size_t> cases;
    std::optional<std::uint32_t> seed;
    std::optional<double> time_limit_seconds;
    std::optional<std::uint64_t> memory_limit_mebibytes;
    std::optional<double> tolerance;
    std::string checker;
    bool save = false;
    bool no_save = false;
};

ExitCode stress(const Invocation& invocation, StressArguments arguments);

}  // namespace judge::cli
