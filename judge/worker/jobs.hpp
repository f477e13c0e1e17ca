#pragma once

#include "judge/worker/package_cache.hpp"

namespace judge::worker {

struct Attempt {
    queue::JobResult result{};
    bool disk_was_full = false;  // the cause of its failure
};

// Does what a ticket says. A failure is in the result; only Cancelled is thrown.
Attempt perform(grading::JudgeContext& context, PackageCache& packages, const queue::Ticket& ticket);

}  // namespace judge::worker
