#include "judge/base/codecs/csv.hpp"

#include "judge/base/diagnostic.hpp"
#include "judge/base/text/text.hpp"

namespace judge {
namespace {

[[noreturn]] void refuse_quote(int row, std::string message) {
    throw InputError(
        {.code = "broken-roster",
         .message = std::move(message),
         .hint = R"(Put the whole cell in quotes, and double those inside: "The ""Best"" Team".)",
         .line = row});
}

// From just after its opening quote.
std::string take_quoted_cell(std::string_view& text, std::string_view ends, int row) {
    std::string cell;
    for (;;) {
        const std::size_t quote = text.find('"');
        if (quote == std::string_view::npos) {
            refuse_quote(row, "a quote is opened and never closed");
        }
        cell += text.substr(0, quote);
        text.remove_prefix(quote + 1);
        if (!text.starts_with('"')) {
            break;
        }
        cell += '"';
        text.remove_prefix(1);
    }
    const std::string_view after = text.substr(0, text.find_first_of(ends));
    if (!trimmed(after).empty()) {
        refuse_quote(row, "text follows a cell's closing quote");
    }
    text.remove_prefix(after.size());
    return cell;
}

}  // namespace

void require_columns_within_limit(std::size_t columns, int row) {
    if (columns > most_csv_columns) {
        throw InputError({.code = "broken-roster",
                          .message = "it has more than " + counted(most_csv_columns, "column"),
                          .hint = "Give each team a row, and remove the columns that you do not need.",
                          .line = row});
    }
}

void read_csv(std::string_view text, char separator, Quoting quoting,
              const std::function<void(const CsvRow&)>& take) {
    const std::string ends{separator, '\n'};
    for (CsvRow row{.number = 1};;) {
        require_columns_within_limit(row.cells.size() + 1, row.number);
        const std::string_view from_cell = text;
        const std::size_t start = text.find_first_not_of(' ');
        if (quoting == Quoting::usual && start != std::string_view::npos && text[start] == '"') {
            text.remove_prefix(start + 1);
            row.cells.push_back(take_quoted_cell(text, ends, row.number));
        } else {
            text.remove_prefix(row.cells.emplace_back(text.substr(0, text.find_first_of(ends))).size());
        }
        row.written.push_back(from_cell.substr(0, from_cell.size() - text.size()));
        if (text.empty() || text == "\n") {
            take(row);
            return;
        }
        if (text.front() == '\n') {
            take(row);
            row.cells.clear();
            row.written.clear();
            ++row.number;
        }
        text.remove_prefix(1);
    }
}

std::string csv_line(const std::vector<std::string>& cells) {
    std::string line;
    for (const std::string& cell : cells) {
        const bool is_formula = trimmed(cell).find_first_of("=+-@") == 0 || cell.find_first_of("\t\r") == 0;
        const std::string text = (is_formula ? "'" : "") + cell;
        const bool needs_quotes = text.find_first_of(",;\t\"\r\n") != std::string::npos;
        line += &cell == cells.data() ? "" : ",";
        line += needs_quotes ? '"' + replace_all(text, "\"", "\"\"") + '"' : text;
    }
    return line + "\r\n";
}

}  // namespace judge
