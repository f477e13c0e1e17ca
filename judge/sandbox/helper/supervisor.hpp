#pragma once

#include <array>
#include <optional>

#include "judge/sandbox/helper/launch.hpp"

namespace judge::sandbox {

struct RunFiles {
    int input = -1;
    int output = -1;
    int errors = -1;
};

// Runs one program to its end or its first limit. Returns nothing if one of `interruptions` became readable.
std::optional<Outcome> supervise(const RunRequest& request, const Confinement& confinement, RunFiles files,
                                 std::array<int, 2> interruptions);

}  // namespace judge::sandbox
