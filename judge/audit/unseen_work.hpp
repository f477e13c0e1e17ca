#pragma once

#include <cstdint>
#include <string>

#include "judge/model/program.hpp"

namespace judge::audit {

// What in a C or C++ program could do `blocks` of work that counting at run time would miss: "templates",
// "macros", "assembly"… Empty only if nothing could. It errs on the side of finding something.
std::string unseen_work(const Program& program, std::uint64_t blocks);

}  // namespace judge::audit
