#pragma once

#include <functional>

#include "judge/similarity/fingerprints.hpp"

namespace judge::similarity {

// The passages that two submissions share, the longest first, no two of which overlap. `rarity` is that of
// Index, and a fingerprint for which it is 0 matches nothing.
std::vector<SourceMatch> find_matches(const Analysis& a, const Analysis& b,
                                      const std::function<double(std::uint64_t)>& rarity);

}  // namespace judge::similarity
