#pragma once

#include <SQLiteCpp/Statement.h>

#include <functional>
#include <optional>

#include "judge/base/time.hpp"
#include "judge/contest/storage/database.hpp"

namespace judge::site {

using Row = const SQLite::Statement&;

// The site's database within one transaction. Values are always bound, in the order of the question marks.
class Sql {
public:
    Sql(SQLite::Database& database, Time the_time) : now(the_time), database_(database) {}

    // Returns how many rows it changed.
    template <typename... Values>
    int run(const std::string& sql, const Values&... values) const {
        return prepared(sql, values...).exec();
    }

    template <typename Read, typename... Values>
    auto all(Read read, const std::string& sql, const Values&... values) const {
        std::vector<std::invoke_result_t<Read, Row>> rows;
        for (SQLite::Statement statement = prepared(sql, values...); statement.executeStep();) {
            rows.push_back(read(statement));
        }
        return rows;
    }

    template <typename Read, typename... Values>
    auto first(Read read, const std::string& sql, const Values&... values) const {
        SQLite::Statement statement = prepared(sql, values...);
        return statement.executeStep() ? std::optional(read(statement)) : std::nullopt;
    }

    template <typename... Values>
    bool any(const std::string& sql, const Values&... values) const {
        return prepared(sql, values...).executeStep();
    }

    std::int64_t last_id() const { return database_.getLastInsertRowid(); }

    const Time now;

private:
    template <typename... Values>
    SQLite::Statement prepared(const std::string& sql, const Values&... values) const {
        SQLite::Statement statement(database_, sql);
        [[maybe_unused]] int place = 0;
        (bind(statement, ++place, values), ...);
        return statement;
    }

    template <typename Value>
    static void bind(SQLite::Statement& statement, int place, const Value& value) {
        if constexpr (std::is_convertible_v<Value, std::string>) {
            statement.bind(place, std::string(value));
        } else if constexpr (std::is_same_v<Value, Time>) {
            bind(statement, place, value.time_since_epoch());
        } else if constexpr (std::is_same_v<Value, Millis>) {
            statement.bind(place, value.count());
        } else if constexpr (requires { value.has_value(); }) {
            value ? bind(statement, place, *value) : statement.bind(place);
        } else {
            statement.bind(place, static_cast<std::int64_t>(value));
        }
    }

    SQLite::Database& database_;
};

inline std::string text_in(Row row, const char* column) {
    return row.getColumn(column).getString();
}

// For whatever is stored as a whole number: also a flag, an enumeration, a time or a length of time.
template <typename Value>
Value value_in(Row row, const char* column) {
    const std::int64_t number = row.getColumn(column).getInt64();
    if constexpr (std::is_scalar_v<Value>) {
        return static_cast<Value>(number);
    } else {
        return Value(Millis(number));
    }
}

template <typename Value>
std::optional<Value> optional_in(Row row, const char* column) {
    return row.isColumnNull(column) ? std::nullopt : std::optional(value_in<Value>(row, column));
}

inline std::string first_text(Row row) {
    return row.getColumn(0).getString();
}

}  // namespace judge::site
