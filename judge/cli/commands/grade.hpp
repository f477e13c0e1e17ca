#pragma once

#include "judge/cli/commands/commands.hpp"

namespace judge::cli {

struct GradeArguments {
    std::string problem;
    std::vector<std::string> sources;
    bool all = false;
    bool samples = false;
    bool explain = false;
    std::string language;
    std::optional<double> time_limit_seconds;
    std::optional<std::uint64_t> memory_limit_mebibytes;
};

ExitCode grade(const Invocation& invocation, const GradeArguments& arguments);

}  // namespace judge::cli
