#pragma once

#include "judge/model/problem.hpp"

namespace judge::package {

// Git without support for links, as on Windows, and some ZIP tools turn a link into a file that holds its
// target. Refuses one that could change a verdict, and remarks on the first of any others.
void check_for_links_as_text(Problem& problem);

}  // namespace judge::package
