#pragma once

#include <cstddef>
#include <functional>

namespace judge {

// Calls `work` for 0, 1, … count - 1, starting them in that order, on at most `jobs` threads. After an
// exception no more are started, and that of the lowest index is thrown once all have ended.
void parallel_for(std::size_t count, std::size_t jobs, const std::function<void(std::size_t)>& work);

}  // namespace judge
