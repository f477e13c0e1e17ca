#pragma once

#include <span>

#include "judge/contest/storage/database.hpp"

namespace judge::contest {

// Each takes a database from one version to the next, starting at an empty one. A released one never changes.
std::span<const char* const> migrations();

// Applies those that are due, all or none. Throws InputError for a database that is newer, or not ours.
void migrate(SQLite::Database& database, const fs::path& file,
             std::span<const char* const> steps = migrations());

}  // namespace judge::contest
