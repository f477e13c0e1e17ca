#pragma once

#include "judge/cli/commands/commands.hpp"

namespace judge::cli {

struct StressArguments {
    std::string problem;
    std::string source;
    std::string against;
    std::string language;
    std::optional<double> seconds;
    std::optional<std::size_t> cases;
    std::optional<std::uint32_t> seed;
    bool save = false;
};

ExitCode stress(const Invocation& invocation, const StressArguments& arguments);

}  // namespace judge::cli
