#pragma once

#include "judge/package/archive/archive_writer.hpp"

namespace judge::package {

constexpr std::size_t most_bundled_files = 1000;

// A relative path in UTF-8 that stays inside its folder. Throws InputError for one that cannot be made so.
std::string safe_file_name(std::string_view name);

// The files of a small ZIP archive, such as a submission, without what file managers add. Throws InputError
// for one that is damaged or unsafe, or whose content is larger than `most`.
Files unzipped(std::string_view zip, Bytes most);

// Throws InputError if one file's name is a folder of another's.
void require_tree(const Files& files);

}  // namespace judge::package
