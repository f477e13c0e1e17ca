#pragma once

#include "judge/authoring/matrix/matrix.hpp"

namespace judge::authoring {

// The run that bounds the time limit from one side.
struct TimeBound {
    std::string solution;
    std::string test;
    Seconds time{};
    bool stopped = false;  // so it needs longer still
};

struct Timing {
    std::optional<Seconds> limit{};  // nothing if it is neither stated nor inferable
    bool inferred = false;
    TimingRules rules{};
    std::optional<TimeBound> lower{};  // the slowest run that must be in time
    std::optional<TimeBound> upper{};  // the slowest run of the fastest solution that must be too slow
};

// The least multiple of the resolution that leaves the margin above `slowest`.
Seconds least_time_limit(Seconds slowest, const TimingRules& rules);

// Runs what must be in time, and gives the problem of `tools` the limit that follows. Nothing if none does.
std::optional<Seconds> infer_limit(ProblemContext& tools, Matrix& matrix, Timing& timing);

// Fills the matrix, under the stated time limit or the one that it infers and gives to the problem of
// `tools`, and checks the format's margins.
Timing run_and_time(ProblemContext& tools, Matrix& matrix, Findings& findings);

}  // namespace judge::authoring
