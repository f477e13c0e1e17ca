#include "judge/contest/storage/columns.hpp"

#include <nlohmann/json.hpp>

#include "judge/base/text/json.hpp"

namespace judge::contest {
namespace {

template <typename Value>
void bind_value(SQLite::Statement& statement, int place, const Value& value) {
    if constexpr (std::is_same_v<Value, std::string> || std::is_same_v<Value, double>) {
        statement.bind(place, value);
    } else if constexpr (std::is_same_v<Value, Verdict>) {
        statement.bind(place, std::string(code_of(value)));
    } else if constexpr (std::is_scalar_v<Value>) {
        statement.bind(place, static_cast<std::int64_t>(value));
    } else if constexpr (std::is_same_v<Value, Bytes>) {
        statement.bind(place, static_cast<std::int64_t>(value.count));
    } else if constexpr (std::is_same_v<Value, Millis>) {
        statement.bind(place, value.count());
    } else if constexpr (std::is_same_v<Value, Time>) {
        statement.bind(place, value.time_since_epoch().count());
    } else if constexpr (requires { value.has_value(); }) {
        value ? bind_value(statement, place, *value) : statement.bind(place);
    } else {
        value.empty() ? statement.bind(place) : statement.bind(place, json_text(Json(value)));
    }
}

template <typename Value>
Value from_sql(const SQLite::Column& cell) {
    if (cell.isNull()) {
        return {};
    }
    if constexpr (std::is_same_v<Value, std::string>) {
        return cell.getString();
    } else if constexpr (std::is_same_v<Value, double>) {
        return cell.getDouble();
    } else if constexpr (std::is_same_v<Value, Verdict>) {
        return verdict_with_code(cell.getString()).value_or(Verdict::judge_error);
    } else if constexpr (std::is_scalar_v<Value>) {
        return static_cast<Value>(cell.getInt64());
    } else if constexpr (std::is_same_v<Value, Bytes>) {
        return Bytes{static_cast<std::uint64_t>(cell.getInt64())};
    } else if constexpr (std::is_same_v<Value, Millis> || std::is_same_v<Value, Time>) {
        return Value(Millis(cell.getInt64()));
    } else if constexpr (requires(Value value) { value.has_value(); }) {
        return from_sql<typename Value::value_type>(cell);
    } else {
        return Json::parse(cell.getString()).get<Value>();
    }
}

}  // namespace

void Column::bind(SQLite::Statement& statement, int place) const {
    std::visit([&](const auto* it) { bind_value(statement, place, *it); }, member);
}

void Column::read(const SQLite::Column& cell) const {
    std::visit([&]<typename Value>(Value* it) { *it = from_sql<Value>(cell); }, member);
}

}  // namespace judge::contest
