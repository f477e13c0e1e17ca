#pragma once

#include "judge/grading/run/judge_context.hpp"
#include "judge/statement/print/booklet.hpp"

namespace judge::authoring {

// What is printed of a problem, with the samples that teams may see. Those that are generated are made.
statement::Sheet sheet_with_samples(grading::JudgeContext& context, const Problem& problem,
                                    const fs::path& file);

}  // namespace judge::authoring
