#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "judge/base/text/text.hpp"
#include "judge/contest/import/roster_fields.hpp"
#include "judge/contest/import/roster_formats.hpp"
#include "judge/contest/state/folding.hpp"

namespace judge::contest {
namespace {

struct Heading {
    char separator = ',';
    std::size_t line = 0;
    std::ptrdiff_t known = 0;
};

// A title may stand above it, so it is the first line with the most headings that we know.
Heading find_heading(const std::vector<std::string_view>& lines) {
    Heading best;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        for (const char separator : {',', ';', '\t', '|'}) {
            require_columns_within_limit(
                static_cast<std::size_t>(std::ranges::count(lines[line], separator)) + 1,
                static_cast<int>(line) + 1);
            const std::vector<RosterField> fields = fields_headed(split(lines[line], {&separator, 1}));
            const auto has = [&](RosterField field) { return std::ranges::count(fields, field) > 0; };
            const std::ptrdiff_t known = std::ssize(fields) - std::ranges::count(fields, nullptr);
            if ((has(&RosterRow::name) || (has(&RosterRow::first_name) && has(&RosterRow::last_name))) &&
                known > best.known) {
                best = {.separator = separator, .line = line, .known = known};
            }
        }
    }
    if (best.known == 0) {
        refuse_roster(0, "no row of headings has a column for the teams' names",
                      "Start with headings such as: username,name,organization");
    }
    return best;
}

enum class TotalRow { no, bare, with_figures };

// A word such as "Total" in the first cell that is filled, and nothing but figures after it.
TotalRow as_total_row(const CsvRow& row) {
    static const std::vector<std::string> words = split(
        "total,totals,total teams,grand "
        "total,subtotal,sum,count,summe,gesamt,totaal,totale,razem,итого,всего,合计,合計,总计",
        ",");
    std::vector<std::string> parts;
    for (const std::string& cell : row.cells) {
        for (const std::string& part : split(tidy_cell(cell), ":")) {
            parts.emplace_back(trimmed(part));
        }
    }
    const auto is_figure = [](const std::string& part) {
        return replace_all(part, " teams", "").find_first_not_of("0123456789., ") == std::string::npos;
    };
    if (parts.empty() || !std::all_of(parts.begin() + 1, parts.end(), is_figure) ||
        std::ranges::count(words, folded(parts.front())) == 0) {
        return TotalRow::no;
    }
    return parts.size() == 1 ? TotalRow::bare : TotalRow::with_figures;
}

}  // namespace

Roster read_spreadsheet(std::string_view text) {
    const std::vector<std::string_view> lines = first_lines(text);
    const Heading heading = find_heading(lines);
    const std::map<char, const char*> names{
        {',', "commas"}, {';', "semicolons"}, {'\t', "tabs"}, {'|', "bars"}};
    Roster roster{.format = fmt::format("CSV with {}", names.at(heading.separator))};
    // The title is left out, with any stray quote, but its rows still count.
    const std::string table = std::string(heading.line, '\n').append(lines[heading.line].begin(), text.end());
    std::vector<std::string> header;
    std::vector<RosterField> fields;
    std::size_t width = 0;
    TotalRow last = TotalRow::no;
    read_csv(table, heading.separator, Quoting::usual, [&](const CsvRow& row) {
        if (is_blank_row(row) || row.cells == header) {
            return;
        }
        std::size_t filled = row.cells.size();
        while (tidy_cell(row.cells[filled - 1]).empty()) {
            --filled;
        }
        last = as_total_row(row);
        if (header.empty()) {
            header = row.cells;
            fields = fields_of(row, roster);
            width = filled;
        } else if (last == TotalRow::with_figures) {
            roster.total_rows.push_back(row.number);
        } else if (filled > width) {
            refuse_roster(
                row.number,
                fmt::format("it has {} cells under {}", row.cells.size(), counted(width, "heading")),
                "Put quotes round a name that holds the separator, or give the column a heading.");
        } else {
            add_row(roster, row_under(fields, row));
        }
    });
    // Anywhere else the word alone is a team's name.
    if (last == TotalRow::bare && !roster.rows.empty()) {
        roster.total_rows.push_back(roster.rows.back().number);
        roster.rows.pop_back();
    }
    return roster;
}

}  // namespace judge::contest
