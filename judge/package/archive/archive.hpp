#pragma once

#include <stop_token>

#include "judge/model/problem.hpp"
#include "judge/package/archive/archive_entries.hpp"

namespace judge::package {

// Whether it is a file named *.zip or *.kpp.
bool is_archive(const fs::path& path);
bool has_archive_extension(const fs::path& path);

// Unpacks the package in a ZIP archive into an empty directory. Throws InputError for one that is damaged or
// unsafe; only damage is found after writing has begun.
void unpack_archive(const fs::path& archive, const fs::path& directory, const ArchiveLimits& limits = {},
                    const std::stop_token& stop = {});

// Reads what unpack_archive left in `directory`. Refuses a package that points outside itself.
Problem read_unpacked(const fs::path& archive, const fs::path& directory);

// The same, but it may hold loose tests.
Problem read_unpacked_package_or_tests(const fs::path& archive, const fs::path& directory);

// Where the entries are. A message should name the archive in its place.
fs::path unpacked_root(const fs::path& directory);

}  // namespace judge::package
