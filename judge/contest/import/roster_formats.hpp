// A reader for each format of a roster. The text is UTF-8.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/contest/accounts/roster_rows.hpp"

namespace judge::contest {

// "teams", then a tab and "1", opens teams.tsv. Empty if the line is not of that kind.
std::string icpc_file_kind(std::string_view line);
// Without its version line, the first team's account would pass for a row of headings.
bool is_account_list(const std::vector<std::string_view>& lines);
Roster read_icpc_teams(std::string_view text);
Roster read_icpc_accounts(std::string_view text);

Roster read_spreadsheet(std::string_view text);
// JSON or YAML.
Roster read_list(std::string_view text);

}  // namespace judge::contest
