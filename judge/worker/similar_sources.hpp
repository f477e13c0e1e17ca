#pragma once

#include "judge/worker/package_cache.hpp"

namespace judge::worker {

// The sources among the package's attachments count as handed out. Throws Cancelled when it is stopped.
queue::SimilarityReport find_similar(PackageCache& packages, const queue::FindSimilar& job,
                                     const std::stop_token& stop);

}  // namespace judge::worker
