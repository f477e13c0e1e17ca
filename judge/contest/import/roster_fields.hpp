// What the formats of a roster share: the meaning of a heading, and how cells become a row.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "judge/base/codecs/csv.hpp"
#include "judge/contest/accounts/roster_rows.hpp"

namespace judge::contest {

using RosterField = std::string RosterRow::*;

// Null for a heading that means nothing to us.
RosterField field_headed(std::string_view heading);
// The parts of a person's name are read only where no heading stands for the whole.
std::vector<RosterField> fields_headed(const std::vector<std::string>& headings);
std::vector<RosterField> fields_of(const CsvRow& header, Roster& roster);

// As spreadsheets leave it: with no-break spaces, or broken over lines.
std::string tidy_cell(std::string_view cell);
bool is_blank_row(const CsvRow& row);
RosterRow row_under(const std::vector<RosterField>& fields, const CsvRow& row);

bool is_other_account_type(std::string_view type);
void require_teams_within_limit(std::size_t teams);
void add_row(Roster& roster, RosterRow row);

// Enough to tell the format by, and to find the headings in.
std::vector<std::string_view> first_lines(std::string_view text);

}  // namespace judge::contest
