#include "judge/contest/storage/database.hpp"

#include <sqlite3.h>

#include <cerrno>

#include "judge/contest/request_error.hpp"

namespace judge::contest {
namespace {

struct Binder {
    sqlite3_stmt* statement;
    int place;

    int operator()(std::nullptr_t) const { return sqlite3_bind_null(statement, place); }
    int operator()(std::int64_t value) const { return sqlite3_bind_int64(statement, place, value); }
    int operator()(double value) const { return sqlite3_bind_double(statement, place, value); }
    int operator()(const std::string& text) const {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): SQLite's constant
        return sqlite3_bind_text64(statement, place, text.c_str(), text.size(), SQLITE_TRANSIENT,
                                   SQLITE_UTF8);
    }
    int operator()(Blob blob) const {
        return sqlite3_bind_blob64(statement, place, blob.bytes.data(), blob.bytes.size(), SQLITE_STATIC);
    }
};

}  // namespace

Database::Rows::Rows(const Database& database, sqlite3_stmt* statement)
    : database_(&database), statement_(statement, sqlite3_reset) {}

bool Database::Rows::next() {
    const int status = sqlite3_step(statement_.get());
    database_->check(status);
    return status == SQLITE_ROW;
}

bool Database::Rows::is_null(int column) const {
    return sqlite3_column_type(statement_.get(), column) == SQLITE_NULL;
}

std::int64_t Database::Rows::integer(int column) const {
    return sqlite3_column_int64(statement_.get(), column);
}

double Database::Rows::real(int column) const {
    return sqlite3_column_double(statement_.get(), column);
}

std::string_view Database::Rows::bytes(int column) const {
    const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
    return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Database::Transaction::Transaction(Database& database) : database_(database) {
    database_.run("BEGIN IMMEDIATE");
}

Database::Transaction::~Transaction() {
    // Some failures roll back by themselves.
    if (sqlite3_get_autocommit(database_.connection_.get()) == 0) {
        sqlite3_exec(database_.connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
}

void Database::Transaction::commit() {
    database_.run("COMMIT");
}

Database::Database(fs::path file) : file_(std::move(file)), connection_(nullptr, sqlite3_close) {
    sqlite3* connection = nullptr;
    const int status =
        sqlite3_open_v2(fs::absolute(file_).c_str(), &connection,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
    connection_.reset(connection);
    check(status);
    sqlite3_busy_timeout(connection, 10'000);
    run_script("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON");
}

Database::Rows Database::query(const std::string& sql, const std::vector<SqlValue>& values) {
    auto found = statements_.find(sql);
    if (found == statements_.end()) {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr));
        found = statements_.try_emplace(sql, statement, sqlite3_finalize).first;
    }
    Binder binder{.statement = found->second.get(), .place = 0};
    for (const SqlValue& value : values) {
        ++binder.place;
        check(std::visit(binder, value));
    }
    return {*this, binder.statement};
}

void Database::run(const std::string& sql, const std::vector<SqlValue>& values) {
    query(sql, values).next();
}

void Database::run_script(const std::string& sql) {
    check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Database::check(int status) const {
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) {
        return;
    }
    const int cause = status == SQLITE_IOERR ? sqlite3_system_errno(connection_.get()) : 0;
    if (status == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG) {
        throw full_disk();
    }
    const bool is_damaged = status == SQLITE_CORRUPT || status == SQLITE_NOTADB;
    throw JudgeError({.code = "database-failure",
                      .message = std::string("the database failed: ") + sqlite3_errmsg(connection_.get()),
                      .hint = is_damaged ? "Keep this file, and serve from your latest backup."
                                         : "Check the disk, and that you may write to the data directory.",
                      .file = file_});
}

}  // namespace judge::contest
