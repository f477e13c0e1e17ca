#pragma once

#include <string_view>

#include "judge/authoring/explain/explanation.hpp"
#include "judge/model/program.hpp"

namespace judge::authoring {

// A line of a submission, as a tool named it.
struct SourcePlace {
    std::string file{};  // by the name that its author knows
    int line = 0;
    std::string_view text{};
    std::size_t column = 0;  // from 1; 0 if unknown

    bool operator==(const SourcePlace&) const = default;
    Fault fault(std::string cause, std::string_view message) const;
};

// The first of the program's files that `text` names, followed by `separator` and a line's number.
std::optional<SourcePlace> place_named_in(std::string_view text, const Program& program,
                                          std::string_view separator = ":");

// These are empty where the line does not show it.
// "total * 2", for the operator at the place's column, or else for the line's only use of `symbol`.
std::string operation_at(const SourcePlace& place, std::string_view symbol);
// "q", for the subscript that ends at the place's column; without a column, for the line's only one.
std::string subscripted_at(const SourcePlace& place);

}  // namespace judge::authoring
