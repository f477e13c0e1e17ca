#pragma once

#include <array>

#include "judge/sandbox/helper/launch.hpp"
#include "judge/sandbox/protocol.hpp"

namespace judge::sandbox {

struct RunFiles {
    Descriptor output{};
    Descriptor errors{};
    Descriptor input{};
    Descriptor likely_output{};
};

// Runs one program to its end or its first limit. It is cancelled if one of `interruptions` becomes readable.
// The first is the judge's socket.
Reply supervise(const RunRequest& request, const Confinement& confinement, RunFiles files,
                std::array<int, 2> interruptions);

}  // namespace judge::sandbox
