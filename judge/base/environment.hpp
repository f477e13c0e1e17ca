#pragma once

#include <optional>
#include <string>

#include "judge/base/files/files.hpp"

namespace judge {

// Nothing if it is unset or empty.
std::optional<std::string> environment_variable(const char* name);

// These are found from the running program, so an installation can be moved as a whole.
fs::path sandbox_helper_path();
fs::path contest_program_path();
// Holds languages.yaml, problems/, generators/, reference/, web/, and the sources in checkers/.
fs::path bundled_data_directory();

}  // namespace judge
