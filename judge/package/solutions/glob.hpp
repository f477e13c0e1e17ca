#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace judge::package {

// Why submissions.yaml cannot use this pattern; nothing if it can.
std::optional<std::string> glob_error(std::string_view pattern);

// Whether the pattern matches the path or a folder above it. "*" stays within a name, and "{a,b}" is either.
bool glob_matches(std::string_view pattern, std::string_view path);

}  // namespace judge::package
