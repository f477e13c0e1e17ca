#pragma once

#include "judge/worker/package_cache.hpp"

namespace judge::worker {

// The pictures that a contest's pages need, and what they cannot show.
void prepare_documents(grading::JudgeContext& context, const Problem& problem,
                       queue::Preparation& preparation);

// The PDF is kept until its last part has been asked for.
queue::BookletPart booklet_part(grading::JudgeContext& context, PackageCache& packages,
                                const queue::PrintBooklet& job);

}  // namespace judge::worker
