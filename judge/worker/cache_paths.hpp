#pragma once

#include "judge/base/files/files.hpp"
#include "judge/queue/job.hpp"

namespace judge::worker {

// Has a result's messages name each file as its package does, and not by its place in this machine's cache.
void remove_cache_paths(queue::JobResult& result, const fs::path& cache_root);

}  // namespace judge::worker
