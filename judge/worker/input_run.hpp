#pragma once

#include "judge/grading/run/judge_context.hpp"
#include "judge/model/problem.hpp"
#include "judge/model/program.hpp"
#include "judge/queue/job.hpp"

namespace judge::worker {

// Builds the program as for grading, and runs it once under the problem's limits. No test of the problem is
// involved, so the team may see all of the result.
queue::InputRun run_on_input(grading::JudgeContext& context, const Problem& problem,
                             const Program& submission, std::string_view input);

}  // namespace judge::worker
