#pragma once

#include "judge/similarity/roles.hpp"

namespace judge::similarity {

struct LiveCode {
    std::vector<Role> roles;  // these two are by statement
    std::vector<bool> is_live;
    std::vector<std::uint64_t> unused_routines;  // their names, sorted
};

// Finds the statements that can matter to what the program does. It goes by names alone, without scopes or
// types, and so errs towards keeping code. `required` names routines that something outside it calls.
LiveCode find_live_code(const Outline& outline, const Lexicon& lexicon,
                        std::span<const std::uint64_t> required);

}  // namespace judge::similarity
