#include "judge/classroom/sheets/sheet.hpp"

#include <algorithm>
#include <ranges>

#include "judge/base/codecs/csv.hpp"
#include "judge/base/diagnostic.hpp"
#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"

namespace judge::classroom {
namespace {

constexpr std::size_t most_sheet_cells = 2'000'000;

[[noreturn]] void refuse_sheet(std::string message, int line = 0) {
    throw InputError({.code = "broken-gradebook",
                      .message = std::move(message),
                      .hint = "Export the gradebook again as CSV, and give that file as it is.",
                      .line = line});
}

// The one that gives the most cells.
char separator_of(std::string_view text) {
    std::pair<std::size_t, char> best{0, '\0'};
    std::optional<Diagnostic> failure;
    for (const char separator : {',', ';', '\t'}) {
        // Only the first rows, since decimal commas further down would outnumber the headings' semicolons.
        std::size_t widest = 0;
        try {
            read_csv(text, separator, Quoting::usual, [&](const CsvRow& row) {
                widest = widest < 2 || row.number <= 3 ? std::max(widest, row.cells.size()) : widest;
            });
        } catch (const InputError& error) {
            failure = failure && failure->line >= error.diagnostic().line ? failure : error.diagnostic();
            continue;
        }
        best = widest >= best.first ? std::pair(widest, separator) : best;
    }
    if (best.first < 2) {
        refuse_sheet(failure ? failure->message : "this is not a table with several columns",
                     failure ? failure->line : 0);
    }
    return best.second;
}

}  // namespace

Sheet::Sheet(std::string bytes, const std::string& encoding) : bytes_(std::move(bytes)) {
    if (bytes_.size() > largest_sheet.count) {
        refuse_sheet("it is larger than " + to_text(largest_sheet));
    }
    require_mark_on_wide_text(bytes_, {});
    const std::string_view marked = marked_encoding(bytes_);
    if (marked.starts_with("UTF-16") || marked.starts_with("UTF-32")) {
        unit_size_ = marked.starts_with("UTF-16") ? 2 : 4;
        low_byte_ = marked.ends_with("BE") ? unit_size_ - 1 : 0;
    }
    std::string text = plain_text(bytes_);
    if (looks_binary(text)) {
        refuse_sheet("this is not a text file");
    }
    if (!is_utf8(text)) {
        text = to_utf8(text, encoding.empty() ? "windows-1252" : encoding);
    }
    separator_ = separator_of(text);
    std::size_t width = 0;
    read_csv(text, separator_, Quoting::usual, [&](const CsvRow& row) {
        width = std::max(width, row.cells.size());
        if (width * (rows_.size() + 1) > most_sheet_cells) {
            refuse_sheet("it has more than two million cells", row.number);
        }
        std::ranges::transform(row.cells, std::back_inserter(rows_.emplace_back()),
                               [](const std::string& cell) { return std::string(trimmed(cell)); });
    });
    const std::string outline = ascii_outline();
    read_csv(outline, separator_, Quoting::usual, [&](const CsvRow& row) {
        std::vector<Place>& places = places_.emplace_back();
        for (std::string_view cell : row.written) {
            cell.remove_suffix(cell.size() - (cell.find_last_not_of('\r') + 1));
            places.push_back({.start = static_cast<std::size_t>(cell.data() - outline.data()),
                              .length = cell.size(),
                              .is_quoted = trimmed(cell).starts_with('"')});
        }
    });
    // Such as ISO-2022-JP, which spells its letters with quotes and commas.
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (row >= places_.size() || places_[row].size() != rows_[row].size()) {
            refuse_sheet("its encoding hides where its cells are", static_cast<int>(row + 1));
        }
        rows_[row].resize(width);
    }
}

// A letter for each code unit, so that the cells stand where they do in the file.
std::string Sheet::ascii_outline() const {
    std::string outline;
    for (std::size_t start = 0; start + unit_size_ <= bytes_.size(); start += unit_size_) {
        const std::string_view unit = std::string_view(bytes_).substr(start, unit_size_);
        outline += unit == encoded(unit.substr(low_byte_, 1)) ? unit[low_byte_] : '?';
    }
    if (has_byte_order_mark(bytes_)) {
        std::fill_n(outline.begin(), unit_size_ == 1 ? 3 : 1, ' ');
    }
    // A carriage return ends a line, unless it is among those before a line feed.
    for (bool precedes_line_feed = false; char& letter : outline | std::views::reverse) {
        precedes_line_feed = letter == '\n' || (letter == '\r' && precedes_line_feed);
        if (letter == '\r' && !precedes_line_feed) {
            letter = '\n';
        }
    }
    if (outline.ends_with('\x1A')) {
        outline.pop_back();
    }
    return outline;
}

std::string Sheet::encoded(std::string_view ascii) const {
    std::string units(ascii.size() * unit_size_, '\0');
    for (std::size_t index = 0; index < ascii.size(); ++index) {
        units[index * unit_size_ + low_byte_] = ascii[index];
    }
    return units;
}

std::string Sheet::with_cells(std::size_t column, const std::map<std::size_t, std::string>& cells) const {
    std::string result;
    std::size_t copied = 0;
    for (const auto& [row, value] : cells) {
        const std::vector<Place>& places = places_.at(row);
        const bool is_there = column < places.size();
        const Place place =
            is_there ? places[column] : Place{.start = places.back().start + places.back().length};
        const bool needs_quotes = place.is_quoted || contains(value, {&separator_, 1});
        result.append(bytes_, copied, place.start * unit_size_ - copied);
        result += encoded(std::string(is_there ? 0 : column + 1 - places.size(), separator_));
        result += encoded(needs_quotes ? '"' + value + '"' : value);
        copied = (place.start + place.length) * unit_size_;
    }
    return result.append(bytes_, copied);
}

}  // namespace judge::classroom
