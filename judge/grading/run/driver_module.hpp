#pragma once

#include <map>
#include <string>

#include "judge/toolchain/language.hpp"

namespace judge::grading {

// The file that a package's Python or Rust driver imports and does not bring, which is then the submission.
// Of several, `own_name` or else the first. Empty if there is none.
std::string file_wanted_by_driver(const toolchain::Language& language,
                                  const std::map<std::string, std::string>& included,
                                  const std::string& own_name);

}  // namespace judge::grading
