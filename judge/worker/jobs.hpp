#pragma once

#include "judge/worker/package_cache.hpp"

namespace judge::worker {

// Does what a ticket says. A failure is in the result; only Cancelled is thrown.
contest::JobResult perform(grading::Workshop& workshop, Shelf& shelf, const contest::Ticket& ticket);

}  // namespace judge::worker
