#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

struct CsvRow {
    int number = 0;  // as a spreadsheet counts
    std::vector<std::string> cells{};
    std::vector<std::string_view> written{};  // each cell where it stands in the text, with its quotes
};

// As many as a spreadsheet has.
constexpr std::size_t most_csv_columns = 16'384;

enum class Quoting { usual, none };

// A row at a time, so that `take` can refuse a long file early. Throws InputError, with the row as its line,
// for a quote that is never closed or too many columns.
void read_csv(std::string_view text, char separator, Quoting quoting,
              const std::function<void(const CsvRow&)>& take);
void require_columns_within_limit(std::size_t columns, int row);

// With CRLF. A cell that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_line(const std::vector<std::string>& cells);

}  // namespace judge
