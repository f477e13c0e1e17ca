#pragma once

#include <optional>
#include <span>
#include <string>
#include <variant>

#include "tolerance.hpp"

namespace checkers {

// Which differences in the line ends between two tokens are wrong.
enum class LineEnds { none, presence, number };

struct Rules {
    bool case_sensitive = false;
    bool space_sensitive = false;
    std::optional<Tolerance> tolerance;
    LineEnds line_ends = LineEnds::none;
};

// The rules that the default output validator's arguments ask for, or what is wrong with the arguments.
std::variant<Rules, std::string> parse_token_rules(std::span<const std::string> arguments);
// The same for the checker `lines`.
std::variant<Rules, std::string> parse_line_rules(std::span<const std::string> arguments);

}  // namespace checkers
