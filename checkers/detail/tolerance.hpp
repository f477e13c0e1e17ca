#pragma once

#include "decimal.hpp"

namespace checkers {

// A tolerance that was not given is zero, which admits only what the other admits too.
struct Tolerance {
    Decimal absolute;
    Decimal relative;

    // Decided as in exact arithmetic. Doubles alone would reject about half of the errors that equal the
    // tolerance, and confuse all numbers outside their range.
    bool admits(const Decimal& answer, const Decimal& output) const;
};

}  // namespace checkers
