#pragma once

#include "judge/worker/package_cache.hpp"

namespace judge::worker {

// Does what a ticket says. A failure is in the result; only Cancelled is thrown.
queue::JobResult perform(grading::JudgeContext& context, PackageCache& packages, const queue::Ticket& ticket);

}  // namespace judge::worker
