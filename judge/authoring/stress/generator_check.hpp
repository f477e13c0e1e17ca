#pragma once

#include "judge/authoring/shrink/case_maker.hpp"

namespace judge::authoring {

constexpr const char* unrepeatable_generator_code = "nondeterministic-generator";

// A warning if a given generator prints different inputs for one seed, or one input for every seed. Throws
// InputError if it never prints anything. A run that fails is left for the search to meet.
std::optional<Diagnostic> check_generator(const CaseMaker& maker, const Program& source, const fs::path& path,
                                          std::uint32_t first_seed);

}  // namespace judge::authoring
