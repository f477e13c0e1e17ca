#pragma once

#include "judge/model/problem.hpp"

namespace judge::cli {

// Which problems this user has tried, for the hints that wait for an attempt. Kept in the cache directory,
// and never evicted.
void record_attempt(const Problem& problem);
bool was_attempted(const Problem& problem);

}  // namespace judge::cli
