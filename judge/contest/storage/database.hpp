#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "judge/base/files/files.hpp"

struct sqlite3;       // NOLINT(readability-identifier-naming): SQLite's
struct sqlite3_stmt;  // NOLINT(readability-identifier-naming): SQLite's

namespace judge::contest {

struct Blob {
    std::string_view bytes;
};

using SqlValue = std::variant<std::nullptr_t, std::int64_t, double, std::string, Blob>;

// One connection to SQLite, for one thread at a time. A full disk is a RequestError, and any other failure a
// JudgeError.
class Database {
public:
    // The rows of one statement.
    class Rows {
    public:
        bool next();
        bool is_null(int column) const;
        std::int64_t integer(int column) const;
        double real(int column) const;
        // Valid until the next row.
        std::string_view bytes(int column) const;

    private:
        friend class Database;
        Rows(const Database& database, sqlite3_stmt* statement);

        const Database* database_;
        std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;  // resets it
    };

    // Rolls back unless it was committed.
    class Transaction {
    public:
        explicit Transaction(Database& database);
        Transaction(const Transaction&) = delete;
        Transaction& operator=(const Transaction&) = delete;
        ~Transaction();

        // Returns once the data is on the disk.
        void commit();

    private:
        Database& database_;
    };

    explicit Database(fs::path file);

    Rows query(const std::string& sql, const std::vector<SqlValue>& values = {});
    void run(const std::string& sql, const std::vector<SqlValue>& values = {});
    void run_script(const std::string& sql);

private:
    void check(int status) const;

    fs::path file_;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
    std::map<std::string, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace judge::contest
