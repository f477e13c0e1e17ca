#pragma once

#include "judge/authoring/matrix/run_cache.hpp"
#include "judge/authoring/problem_context.hpp"

namespace judge::authoring {

// For a package with generators.yaml: following it again must give these tests, and they must have its
// patterns.
void check_rules(const ProblemContext& tools, RunCache& run_cache, const std::vector<TestCase>& tests,
                 Findings& findings);

}  // namespace judge::authoring
