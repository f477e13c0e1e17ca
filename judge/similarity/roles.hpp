#pragma once

#include "judge/similarity/statements.hpp"

namespace judge::similarity {

// What makes a statement matter to its program.
enum class Role : std::uint8_t {
    effect,       // it always does: a call, a return, a store through an index
    control,      // a statement in its blocks does
    routine,      // its name is used: a function, a class, a macro
    assignment,   // one of its names is used
    declaration,  // the same, but it gives them no value
    none,         // nothing: an import, a string on its own, `if (false)`
};

// Adds the names that the statement defines or sets to `names`.
Role role_of(const Outline& outline, const Statement& statement, const Syntax& syntax,
             std::vector<std::uint64_t>& names);

// How many of these tokens make a type such as `std::map<int, Foo*>[]` that a name follows; 0 if none do.
std::size_t length_of_type(std::span<const Token> tokens);

}  // namespace judge::similarity
