#pragma once

#include <vector>

#include "judge/classroom/judging/behaviour.hpp"

namespace judge::classroom {

// One program's behaviour on each of the inputs that all programs got.
using Profile = std::vector<Behaviour>;

// Sorts programs that fail somewhere into groups with one mistake, as indices, the largest group first. A
// group's first member is one of those about which most is known.
//
// Programs belong together if they behave alike on every input. A run that was too slow says nothing about
// the output. Programs that only ever meet one limit, of time, of memory or of 32 bits, belong together if
// one fails wherever the other does.
std::vector<std::vector<std::size_t>> group_profiles(const std::vector<Profile>& profiles);

}  // namespace judge::classroom
