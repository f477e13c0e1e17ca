#pragma once

#include "judge/base/files/files.hpp"

namespace judge::site {

// Copies a site's data directory, which may be in use, to a new one from which a server can start. A damaged
// contest is left out, and then reported as a JudgeError.
void back_up_site(const fs::path& directory, const fs::path& destination);

}  // namespace judge::site
