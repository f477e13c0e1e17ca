#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace checkers {

// `text` in double quotes as one line of valid UTF-8, in which every byte can be seen.
std::string quote(std::string_view text);

// Like quote, but followed by dots instead of whatever exceeds about `limit` bytes.
std::string quote_start(std::string_view text, std::size_t limit = 40);

// The nearest index at or before `index` that does not split a UTF-8 character.
std::size_t character_start(std::string_view text, std::size_t index);

}  // namespace checkers
