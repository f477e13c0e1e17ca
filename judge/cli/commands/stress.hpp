#pragma once

#include "judge/cli/commands/commands.hpp"
#include "judge/cli/testing/overrides.hpp"

namespace judge::cli {

struct StressArguments {
    std::string problem;  // empty for a search with no package
    std::vector<std::string> sources;
    std::string against;
    std::string generator;
    std::string validator;
    std::string language;
    std::optional<double> seconds;
    std::optional<std::size_t> cases;
    std::optional<std::uint32_t> seed;
    Overrides overrides;
    std::vector<std::string> defines;
    bool save = false;
    bool no_save = false;
};

ExitCode stress(const Invocation& invocation, StressArguments arguments);

}  // namespace judge::cli
