#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace judge::package {

constexpr std::size_t most_package_files = 200'000;

// The format has a judge act as if files with such names were not there.
bool is_ignored_name(std::string_view name);
// A relative path without an ignored name, and so without "..".
bool is_package_path(std::string_view path);
// The nearest name that the format allows.
std::string plain_file_name(std::string_view name);

}  // namespace judge::package
