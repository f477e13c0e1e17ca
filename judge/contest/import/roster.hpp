#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/base/units.hpp"
#include "judge/contest/accounts/roster_rows.hpp"

namespace judge::contest {

constexpr Bytes largest_roster = mebibytes(4);
constexpr std::size_t most_roster_rows = 20'000;
// In JSON or YAML, which is parsed whole.
constexpr std::ptrdiff_t most_roster_values = 300'000;

// CSV, ICPC TSV, JSON or YAML, told by the content. Throws InputError with the row and the cause.
// The text is Unicode, or else Windows-1252.
Roster read_roster(std::string_view bytes);
// The same for text in the named encoding, unless the name is empty.
Roster read_roster_in(const std::string& encoding, std::string_view bytes);

}  // namespace judge::contest
