#pragma once

#include <vector>

#include "judge/base/files/files.hpp"
#include "judge/model/program.hpp"

namespace judge::toolchain {

enum class HeaderReach {
    // Only headers, in and under the source's folder. Someone else's source must not include a test's answer.
    beside,
    anywhere,  // also through ".." and whole paths, and other sources
};

// Adds to a C or C++ program of one file the files that it includes, and those that they include. They count
// towards `size_limit`. Returns where it found them.
std::vector<fs::path> add_local_headers(Program& program, const fs::path& source, Bytes size_limit,
                                        HeaderReach reach);

}  // namespace judge::toolchain
