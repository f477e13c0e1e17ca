#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "judge/base/files/descriptor.hpp"
#include "judge/base/units.hpp"

namespace judge {

namespace fs = std::filesystem;

constexpr mode_t read_only_mode = 0444;
constexpr mode_t executable_mode = 0555;

// Opens a file that the user named. `role` words the InputError: "source", "answer file".
Descriptor open_input(const fs::path& path, std::string_view role);
std::string read_file(const fs::path& path, Bytes most = mebibytes(64));

// These set `mode` whatever the umask, and make missing folders readable to all: the sandbox may run as
// another user, and is kept out by the private folders above.
void make_directories(const fs::path& path);
Descriptor create_file(const fs::path& path, mode_t mode);
void write_file(const fs::path& path, std::string_view content, mode_t mode = read_only_mode);
// A hard link where the file system has them, or else a copy.
void link_file(const fs::path& from, const fs::path& to);

// Replaces the file in one step.
void replace_file(const fs::path& path, std::string_view content);

// In byte order of their names.
std::vector<fs::path> sorted_entries(const fs::path& directory);
// The files beneath `directory`, relative to it, following links and passing over every name that `ignore`
// picks. Throws InputError on finding more than `most`, a loop of links, or a link to nothing.
std::vector<fs::path> list_files(const fs::path& directory, bool (*ignore)(std::string_view name),
                                 std::size_t most);
bool is_hidden(std::string_view name);

bool is_beneath(const fs::path& path, const fs::path& directory);
Bytes free_space(const fs::path& directory);

}  // namespace judge
