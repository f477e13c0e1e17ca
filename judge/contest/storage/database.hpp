#pragma once

#include <SQLiteCpp/Database.h>

#include "judge/base/files/files.hpp"

namespace judge::contest {

// A connection for one thread at a time, whose commits return once the data is on the disk.
SQLite::Database open_database(const fs::path& file);

// Throws a RequestError for a full disk, and a JudgeError for any other failure.
[[noreturn]] void throw_database_failure(const SQLite::Database& database, const SQLite::Exception& error);

}  // namespace judge::contest
