#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::contest {

struct CsvRow {
    int number = 0;  // as a spreadsheet counts
    std::vector<std::string> cells{};
};

// Throws InputError, with the row as its line, for a quote that is never closed.
std::vector<CsvRow> read_csv(std::string_view text, char separator, bool has_quoting = true);

// With CRLF. A cell that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace judge::contest
