#pragma once

#include "judge/authoring/verify/verify.hpp"
#include "judge/cli/console.hpp"

namespace judge::cli {

std::string verification_text(const Console& console, const authoring::Verification& report);

}  // namespace judge::cli
