#include "detail/rules.hpp"

#include <vector>

#include "detail/quote.hpp"

namespace checkers {
namespace {

std::optional<Decimal> parse_tolerance(std::string_view text) {
    DecimalParser parser;
    parser.feed(text);
    const Decimal* number = parser.finish();
    if (number == nullptr || number->negative) {
        return std::nullopt;
    }
    return *number;
}

}  // namespace

std::variant<Rules, std::string> parse_token_rules(std::span<const std::string> arguments) {
    Rules rules;
    std::optional<Decimal> absolute;
    std::optional<Decimal> relative;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& name = arguments[i];
        const bool sets_absolute = name == "float_tolerance" || name == "float_absolute_tolerance";
        const bool sets_relative = name == "float_tolerance" || name == "float_relative_tolerance";
        if (name == "case_sensitive") {
            rules.case_sensitive = true;
        } else if (name == "space_change_sensitive") {
            rules.space_sensitive = true;
        } else if (!sets_absolute && !sets_relative) {
            return "unknown argument " + quote_start(name) +
                   "; use case_sensitive, space_change_sensitive, float_tolerance E, "
                   "float_absolute_tolerance E or float_relative_tolerance E";
        } else if ((sets_absolute && absolute) || (sets_relative && relative)) {
            return name +
                   " conflicts with an earlier tolerance; give either float_tolerance once, or "
                   "float_absolute_tolerance and float_relative_tolerance at most once each";
        } else if (++i == arguments.size()) {
            return name + " has no value; follow it with a number such as 1e-6";
        } else if (const std::optional<Decimal> value = parse_tolerance(arguments[i])) {
            absolute = sets_absolute ? value : absolute;
            relative = sets_relative ? value : relative;
        } else {
            return name + " cannot be " + quote_start(arguments[i]) +
                   "; give a decimal number that is not negative, such as 1e-6";
        }
    }
    if (absolute || relative) {
        rules.tolerance = {.absolute = absolute.value_or(Decimal{}),
                           .relative = relative.value_or(Decimal{})};
    }
    return rules;
}

std::variant<Rules, std::string> parse_line_rules(std::span<const std::string> arguments) {
    std::vector<std::string> others(arguments.begin(), arguments.end());
    const bool ignores_blank_lines = std::erase(others, "ignore_blank_lines") > 0;
    const bool needs_exact_spacing = std::erase(others, "exact_spacing") > 0;
    std::variant<Rules, std::string> parsed = parse_token_rules(others);
    if (auto* rules = std::get_if<Rules>(&parsed)) {
        rules->case_sensitive = true;
        rules->space_sensitive = needs_exact_spacing;
        rules->line_ends =
            ignores_blank_lines && !needs_exact_spacing ? LineEnds::presence : LineEnds::number;
    }
    return parsed;
}

}  // namespace checkers
