#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace judge {

using Json = nlohmann::ordered_json;

// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);

// For text from outside. Throws InputError if it is not JSON, or is nested or keyed beyond any honest use.
Json parse_json(std::string_view text);
// A parsed value takes some 50 times the two bytes that it can be written in.
Json parse_json(std::string_view text, std::size_t most_values);

}  // namespace judge
