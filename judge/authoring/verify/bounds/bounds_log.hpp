#pragma once

#include <compare>
#include <map>
#include <optional>

#include "judge/authoring/input_validators.hpp"

// Three libraries of validators can tell which bounds an input reached, each in its own way.
namespace judge::authoring {

enum class BoundsDialect { judge, testlib, bapctools };

// By what its sources and headers mention. Nothing for a validator that must not be asked.
std::optional<BoundsDialect> bounds_dialect_of(const Program& validator);
ReportRequest bounds_request(BoundsDialect dialect);

enum class BoundSide { lower, upper };

struct BoundName {
    std::string variable;
    BoundSide side = BoundSide::lower;

    auto operator<=>(const BoundName&) const = default;  // NOLINT(modernize-use-nullptr)
};

// What one or more inputs did with a bound.
struct BoundUse {
    std::optional<long double> limit{};  // nothing if it varies, as for k <= n, or the validator does not say
    bool reached = false;
    std::optional<long double> nearest{};  // the least or the largest value, if the validator says
};

// Passes over the lines that it does not understand.
std::map<BoundName, BoundUse> read_bounds_log(BoundsDialect dialect, std::string_view log);

}  // namespace judge::authoring
