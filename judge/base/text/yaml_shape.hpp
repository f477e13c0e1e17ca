#pragma once

#include <string>

#include "judge/base/files/files.hpp"

namespace judge {

// Throws InputError for YAML that would cost far more to load than its size suggests, and YAML::Exception
// for a mistake in its syntax.
void require_modest_yaml(const std::string& text, const fs::path& file);

}  // namespace judge
