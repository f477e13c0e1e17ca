#pragma once

#include <functional>
#include <string>

#include "judge/base/units.hpp"

namespace judge::authoring {

constexpr Seconds shrinking_time{20};

struct Shrunk {
    std::string text;
    bool finished = true;  // false if the time ran out first
};

// Looks for a smaller text of which `still_fails` holds, as it does of `text`. It knows no format: it removes
// blocks, lines, words and letters, lowering a number that may count them, and moves numbers towards zero.
// Most candidates are nonsense, which `still_fails` must refuse.
Shrunk shrink(std::string text, const std::function<bool(const std::string&)>& still_fails, Seconds time);

}  // namespace judge::authoring
