#include "judge/contest/storage/columns.hpp"

#include <nlohmann/json.hpp>

#include "judge/base/text/json.hpp"

namespace judge::contest {
namespace {

template <typename Value>
SqlValue to_sql(const Value& value) {
    if constexpr (std::is_same_v<Value, std::string> || std::is_same_v<Value, double>) {
        return value;
    } else if constexpr (std::is_same_v<Value, Verdict>) {
        return std::string(code_of(value));
    } else if constexpr (std::is_scalar_v<Value>) {
        return static_cast<std::int64_t>(value);
    } else if constexpr (std::is_same_v<Value, Bytes>) {
        return static_cast<std::int64_t>(value.count);
    } else if constexpr (std::is_same_v<Value, Millis>) {
        return value.count();
    } else if constexpr (std::is_same_v<Value, Time>) {
        return value.time_since_epoch().count();
    } else if constexpr (requires { value.has_value(); }) {
        return value ? to_sql(*value) : nullptr;
    } else {
        return value.empty() ? SqlValue(nullptr) : json_text(Json(value));
    }
}

template <typename Value>
Value from_sql(const Database::Rows& rows, int place) {
    if (rows.is_null(place)) {
        return {};
    }
    if constexpr (std::is_same_v<Value, std::string>) {
        return Value(rows.bytes(place));
    } else if constexpr (std::is_same_v<Value, double>) {
        return rows.real(place);
    } else if constexpr (std::is_same_v<Value, Verdict>) {
        return verdict_with_code(rows.bytes(place)).value_or(Verdict::judge_error);
    } else if constexpr (std::is_scalar_v<Value>) {
        return static_cast<Value>(rows.integer(place));
    } else if constexpr (std::is_same_v<Value, Bytes>) {
        return Bytes{static_cast<std::uint64_t>(rows.integer(place))};
    } else if constexpr (std::is_same_v<Value, Millis> || std::is_same_v<Value, Time>) {
        return Value(Millis(rows.integer(place)));
    } else if constexpr (requires(Value value) { value.has_value(); }) {
        return from_sql<typename Value::value_type>(rows, place);
    } else {
        return Json::parse(rows.bytes(place)).get<Value>();
    }
}

}  // namespace

SqlValue Column::value() const {
    return std::visit([](const auto* it) { return to_sql(*it); }, member);
}

void Column::read(const Database::Rows& rows, int place) const {
    std::visit([&]<typename Value>(Value* it) { *it = from_sql<Value>(rows, place); }, member);
}

}  // namespace judge::contest
