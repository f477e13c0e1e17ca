#pragma once

#include "judge/authoring/matrix/run_cache.hpp"
#include "judge/authoring/problem_context.hpp"
#include "judge/authoring/verify/bounds/bounds_log.hpp"

namespace judge::authoring {

struct CoveredBound : BoundName, BoundUse {
    std::string validator;
    std::string test;  // one that reaches it; empty if none does
};

struct GroupBounds {
    std::string name;  // a subtask's; empty for all the tests together
    std::vector<CoveredBound> bounds{};
};

struct BoundsReport {
    std::vector<GroupBounds> groups{};    // all the tests first, and then each subtask
    std::vector<std::string> left_out{};  // the tests on which a validator gave no report
};

// Whether some test reaches each bound that the input validators state. Nothing if none of them tells.
std::optional<BoundsReport> cover_bounds(const ProblemContext& tools, RunCache& run_cache,
                                         const std::vector<TestCase>& tests);

}  // namespace judge::authoring
