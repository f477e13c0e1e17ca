#pragma once

#include <cstddef>
#include <set>
#include <vector>

namespace judge::authoring {

using Members = std::set<std::size_t>;

// The indices of the fewest sets whose union is that of them all, those that add the most first. Among equal
// choices it leans to the earlier set. The search is exact unless it takes more than 100,000 steps, after
// which it gives the best so far, which is no worse than the greedy choice.
std::vector<std::size_t> smallest_cover(const std::vector<Members>& sets);

}  // namespace judge::authoring
