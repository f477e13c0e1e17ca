#pragma once

#include "judge/authoring/stress/stress.hpp"
#include "judge/cli/commands/stress.hpp"
#include "judge/cli/console.hpp"

namespace judge::cli {

// `seed` is the search's first.
Json stress_json(const StressArguments& arguments, std::uint32_t seed, const authoring::StressReport& report);
std::string stress_text(const Console& console, const StressArguments& arguments, std::uint32_t seed,
                        const authoring::StressReport& report);

// The same for several sources.
Json several_json(const StressArguments& arguments, std::uint32_t seed,
                  const authoring::SeveralReport& report);
std::string several_text(const Console& console, const StressArguments& arguments, std::uint32_t seed,
                         const authoring::SeveralReport& report);

}  // namespace judge::cli
