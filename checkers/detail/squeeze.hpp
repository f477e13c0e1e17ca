#pragma once

#include <cstddef>
#include <string_view>

// Copying text with one space after each token, and no other white space.
namespace checkers {

// Both return how long the copy is, and need as much room at `destination` as `text` is long. `after_token`
// says whether the byte before `text` belongs to a token.
std::size_t squeeze_bytewise(std::string_view text, bool after_token, char* destination);
// With vector instructions where the processor has them.
std::size_t squeeze(std::string_view text, bool after_token, char* destination);

}  // namespace checkers
