#pragma once

#include "judge/authoring/matrix/run_cache.hpp"

namespace judge::authoring {

// Gives a problem that states no time limit the one that its solutions call for. That is measured once, and
// kept until the tests, the solutions or the machine change. Throws InputError if none can be inferred.
Problem with_time_limit(grading::JudgeContext& context, Problem problem);

// So that `grade` goes by what `verify` has just shown.
void remember_time_limit(toolchain::Cache& cache, RunCache& run_cache, const Problem& problem, Seconds limit);

}  // namespace judge::authoring
