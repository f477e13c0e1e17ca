#pragma once

#include <array>

namespace judge::sandbox {

constexpr const char* null_device = "/dev/null";
// Not /dev/zero: a shared mapping of it holds memory that the program's resident size need not show.
constexpr std::array random_devices{"/dev/random", "/dev/urandom"};

}  // namespace judge::sandbox
