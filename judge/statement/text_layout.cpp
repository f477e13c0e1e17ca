#include "judge/statement/text_layout.hpp"

#include <algorithm>
#include <clocale>
#include <cwchar>
#include <numeric>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"

namespace judge::statement {
namespace {

constexpr std::size_t column_gap = 2;
// One long cell must not pad every row to its length.
constexpr std::size_t widest_column = 100;

std::size_t character_width(char32_t character) {
    if (character < 0x80) {
        return 1;
    }
    static const locale_t unicode = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    const locale_t before = ::uselocale(unicode);
    const int width = ::wcwidth(static_cast<wchar_t>(character));
    ::uselocale(before);
    return width < 0 ? 1 : static_cast<std::size_t>(width);
}

// The widest columns give way first, down to their longest words.
std::vector<std::size_t> column_widths(const TextTable& table, std::size_t width) {
    std::vector<std::size_t> wanted(table.columns.size(), 1);
    std::vector<std::size_t> needed = wanted;
    for (const std::vector<std::string>& row : table.rows) {
        for (std::size_t column = 0; column < wanted.size(); ++column) {
            wanted[column] = std::max(wanted[column], display_width(row.at(column)));
            for (const std::string& word : split(row[column], " ")) {
                needed[column] = std::max(needed[column], std::min(display_width(word), widest_column));
            }
        }
    }
    for (std::size_t most = widest_column; most > 0; --most) {
        for (std::size_t column = 0; column < wanted.size(); ++column) {
            wanted[column] = std::max(needed[column], std::min(wanted[column], most));
        }
        if (std::accumulate(wanted.begin(), wanted.end(), column_gap * (wanted.size() - 1)) <= width) {
            break;
        }
    }
    return wanted;
}

std::string aligned(const std::string& text, std::size_t width, Alignment alignment) {
    const std::size_t spare = width - std::min(width, display_width(text));
    std::size_t before = alignment == Alignment::right ? spare : 0;
    before += alignment == Alignment::centre ? spare / 2 : 0;
    return std::string(before, ' ') + text + std::string(spare - before, ' ');
}

void add_table_row(std::vector<std::string>& lines, const std::vector<std::string>& row,
                   const std::vector<Alignment>& alignments, const std::vector<std::size_t>& widths) {
    std::vector<std::vector<std::string>> cells;
    std::size_t height = 1;
    for (std::size_t column = 0; column < widths.size(); ++column) {
        height = std::max(height, cells.emplace_back(wrapped(row[column], widths[column])).size());
    }
    for (std::size_t level = 0; level < height; ++level) {
        std::string& line = lines.emplace_back();
        for (std::size_t column = 0; column < widths.size(); ++column) {
            line += aligned(level < cells[column].size() ? cells[column][level] : "", widths[column],
                            alignments[column]);
            line.append(column_gap, ' ');
        }
        line.erase(line.find_last_not_of(' ') + 1);
    }
}

}  // namespace

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    while (!text.empty()) {
        if (text[0] == '\033') {
            text.remove_prefix(std::min(text.find('m'), text.size() - 1) + 1);
            continue;
        }
        const CodePoint character = first_code_point(text).value_or(CodePoint{.value = '?', .length = 1});
        width += character_width(character.value);
        text.remove_prefix(character.length);
    }
    return width;
}

std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
    std::vector<std::string> lines;
    for (const std::string_view given : lines_of(text)) {
        lines.emplace_back();
        std::size_t used = 0;
        for (std::string& word : split(given, " \t")) {
            const std::size_t length = display_width(word);
            if (used > 0 && used + 1 + length > width) {
                lines.emplace_back();
                used = 0;
            }
            std::ranges::replace(word, unbreakable_space, ' ');
            lines.back() += (used > 0 ? " " : "") + word;
            used += length + (used > 0 ? 1 : 0);
        }
    }
    return lines;
}

std::vector<std::string> table_lines(const TextTable& table, std::size_t width) {
    const std::vector<std::size_t> widths = column_widths(table, width);
    std::vector<std::string> rule;
    rule.reserve(widths.size());
    for (const std::size_t column : widths) {
        rule.push_back(replace_all(std::string(column, '-'), "-", "─"));
    }
    std::vector<std::string> lines;
    for (const std::vector<std::string>& row : table.rows) {
        add_table_row(lines, row, table.columns, widths);
        if (table.has_heading && &row == &table.rows.front()) {
            add_table_row(lines, rule, table.columns, widths);
        }
    }
    return lines;
}

}  // namespace judge::statement
