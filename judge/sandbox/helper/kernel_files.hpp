#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace judge::sandbox {

// For the small files of /proc and cgroups.
// Empty if it is missing, as when its process has just ended.
std::string read_kernel_file(const std::string& path);
// False on failure, with the reason in errno.
bool write_kernel_file(int directory, const std::string& path, std::string_view value);
// The number after `label` at the start of a line, or 0.
std::uint64_t labelled_number(std::string_view text, std::string_view label);

std::vector<std::string> names_in(const std::string& directory);
// Of all the threads of a process.
std::vector<pid_t> children_of(pid_t process);

}  // namespace judge::sandbox
