#pragma once

#include <functional>

#include "judge/contest/storage/database.hpp"

// Copying data that may be in use.
namespace judge::contest {

// To a new directory, from which a server can start.
void back_up(const fs::path& directory, const fs::path& destination);

// The backup is whole or not there at all. `fill` gets a new private directory, with packages/ in it.
void make_backup(const fs::path& destination, const std::function<void(const fs::path&)>& fill);
void copy_database(SQLite::Database& database, const fs::path& file);
// A contest's data without its packages, into a directory that is there.
void copy_records(SQLite::Database& database, const fs::path& copy);
void copy_records(const fs::path& directory, const fs::path& copy);
// Those that the copy lacks. Call it last: a package is in place before any record names it, and stays.
void copy_packages(const fs::path& from, const fs::path& to);

}  // namespace judge::contest
