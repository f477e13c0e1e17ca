#pragma once

#include <string>

#include "judge/model/program.hpp"

namespace judge::toolchain {

// The file or class that a program starts in: the one it names, one with the language's usual name, or the
// only one that there is. Empty if it cannot be told.
std::string entry_point_of(const Program& program);

}  // namespace judge::toolchain
