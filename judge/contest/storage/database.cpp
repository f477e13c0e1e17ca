#include "judge/contest/storage/database.hpp"

#include <sqlite3.h>

#include <cerrno>

#include "judge/contest/request_error.hpp"

namespace judge::contest {
namespace {

[[noreturn]] void throw_failure_of(const fs::path& file, const SQLite::Exception& error, int system_error) {
    const int status = error.getErrorCode();
    const int cause = status == SQLITE_IOERR ? system_error : 0;
    if (status == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
        throw full_disk();
    }
    const bool is_damaged = status == SQLITE_CORRUPT || status == SQLITE_NOTADB;
    throw JudgeError({.code = "database-failure",
                      .message = std::string("the database failed: ") + error.what(),
                      .hint = is_damaged ? "Keep this file, and serve from your latest backup."
                                         : "Check the disk, and that you may write to the data directory.",
                      .file = file});
}

}  // namespace

SQLite::Database open_database(const fs::path& file) {
    constexpr int busy_timeout_ms = 10'000;
    try {
        SQLite::Database database(fs::absolute(file).native(),
                                  SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                                  busy_timeout_ms);
        try {
            database.exec("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
        } catch (const SQLite::Exception& error) {
            throw_database_failure(database, error);
        }
        return database;
    } catch (const SQLite::Exception& error) {
        throw_failure_of(file, error, 0);
    }
}

void throw_database_failure(const SQLite::Database& database, const SQLite::Exception& error) {
    throw_failure_of(database.getFilename(), error, sqlite3_system_errno(database.getHandle()));
}

}  // namespace judge::contest
