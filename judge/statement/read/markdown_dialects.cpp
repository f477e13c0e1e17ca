#include "judge/statement/read/markdown_dialects.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "judge/base/text/text.hpp"

namespace judge::statement {
namespace {

// For each byte, whether md4c takes it as code or as maths.
std::vector<bool> literal_bytes(std::string_view markdown) {
    struct Scan {
        std::string_view text;
        std::vector<bool> is_literal;
    } scan{.text = markdown, .is_literal = std::vector<bool>(markdown.size() + 1)};
    MD_PARSER parser{};
    parser.flags = markdown_dialect;
    parser.enter_block = parser.leave_block = [](MD_BLOCKTYPE, void*, void*) { return 0; };
    parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* piece, MD_SIZE size, void* address) {
        auto& [text, is_literal] = *static_cast<Scan*>(address);
        const bool is_own =
            !std::less<>()(piece, text.data()) && std::less<>()(piece, text.data() + text.size());
        if (is_own && (type == MD_TEXT_CODE || type == MD_TEXT_LATEXMATH)) {
            std::fill_n(is_literal.begin() + (piece - text.data()), size, true);
        }
        return 0;
    };
    md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &scan);
    return std::move(scan.is_literal);
}

struct MathsDelimiters {
    std::string_view opening;
    std::string_view closing;
    std::string_view dollars;
};

// Zero unless a formula starts the text and ends within its paragraph.
std::size_t formula_length(std::string_view text, const MathsDelimiters& signs) {
    constexpr std::size_t longest_formula = 2000;
    if (!text.starts_with(signs.opening)) {
        return 0;
    }
    text = text.substr(signs.opening.size(), longest_formula);
    const std::size_t end = text.find(signs.closing);
    if (end == 0 || end == std::string_view::npos || contains(text.substr(0, end), "\n\n")) {
        return 0;
    }
    return signs.opening.size() + end + signs.closing.size();
}

bool is_table_rule(std::string_view line) {
    return line.find_first_not_of("|-: \t") == std::string_view::npos && contains(line, "|") &&
           contains(line, "-");
}

// With `joins_maths`, a | between dollar signs is part of the formula.
std::vector<std::string> table_cells(std::string_view row, bool joins_maths) {
    row = trimmed(row);
    row.remove_prefix(row.starts_with('|') ? 1 : 0);
    std::vector<std::string> cells(1);
    char open = 0;
    for (std::size_t index = 0; index < row.size(); ++index) {
        const char sign = row[index];
        if (sign == '\\') {
            cells.back() += row.substr(index++, 2);
        } else if (sign == '|' && open == 0) {
            cells.emplace_back();
        } else if (sign == '|' && open == '$') {
            cells.back() += "\\vert ";
        } else {
            const bool may_open = open == 0 && (sign == '`' || (sign == '$' && joins_maths));
            if (sign == open) {
                open = 0;
            } else if (may_open && row.find(sign, index + 1) != std::string_view::npos) {
                open = sign;
            }
            cells.back() += sign;
        }
    }
    if (cells.size() > 1 && cells.back().empty()) {
        cells.pop_back();
    }
    return cells;
}

// The second line is the rule.
std::string regular_table(std::span<const std::string_view> lines) {
    constexpr std::size_t most_columns = 100;
    const std::size_t ruled = table_cells(lines[1], false).size();
    std::vector<std::vector<std::string>> rows;
    std::size_t columns = 0;
    for (const std::string_view line : lines) {
        // In "| $5 | $6 |" the signs are money, and the cells are as many as the rule's.
        rows.push_back(table_cells(line, table_cells(line, false).size() > ruled));
        columns = std::max(columns, rows.back().size());
    }
    for (std::size_t index = 0; index < 2; ++index) {
        rows[index].resize(std::max(rows[index].size(), std::min(columns, most_columns)),
                           index == 0 ? " " : "-");
    }
    for (std::string& cell : rows[1]) {
        cell = std::string(trimmed(cell).starts_with(':') ? ":---" : "---") +
               (trimmed(cell).ends_with(':') ? ":" : "");
    }
    // md4c takes a carriage return as a blank line, and the reader does not count it as one.
    std::string table = "\r\r";
    for (const std::vector<std::string>& row : rows) {
        table += lines[0].substr(0, std::min<std::size_t>(lines[0].find_first_not_of(" \t"), 16));
        for (const std::string& cell : row) {
            table += "|" + (cell.empty() ? " " : cell);
        }
        table += "|\n";
    }
    return table;
}

}  // namespace

std::string with_dollar_maths(const std::string& markdown, PackageFormat format) {
    std::vector<MathsDelimiters> kinds{{.opening = R"(\\()", .closing = R"(\\))", .dollars = "$"},
                                       {.opening = R"(\\[)", .closing = R"(\\])", .dollars = "$$"}};
    if (format == PackageFormat::dmoj) {
        kinds.insert(kinds.end(), {{.opening = "~~", .closing = "~~", .dollars = "$$"},
                                   {.opening = "~", .closing = "~", .dollars = "$"},
                                   {.opening = R"(\()", .closing = R"(\))", .dollars = "$"},
                                   {.opening = R"(\[)", .closing = R"(\])", .dollars = "$$"}});
    }
    const std::vector<bool> is_literal = literal_bytes(markdown);
    std::string mended;
    for (std::string_view rest = markdown; !rest.empty();) {
        // Three tildes fence code, and one after a slash is in an address.
        const bool may_open = contains("\\~", rest.substr(0, 1)) &&
                              !is_literal[markdown.size() - rest.size()] && !rest.starts_with("~~~") &&
                              (mended.empty() || !contains("\\~/", {&mended.back(), 1}));
        const auto signs =
            !may_open ? kinds.end() : std::ranges::find_if(kinds, [&](const MathsDelimiters& kind) {
                return formula_length(rest, kind) > 0;
            });
        if (signs == kinds.end()) {
            mended += rest.front();
            rest.remove_prefix(1);
            continue;
        }
        const std::size_t length = formula_length(rest, *signs);
        mended.append(signs->dollars)
            .append(
                rest.substr(signs->opening.size(), length - signs->opening.size() - signs->closing.size()))
            .append(signs->dollars);
        rest.remove_prefix(length);
    }
    return mended;
}

std::string with_regular_tables(const std::string& markdown) {
    const std::vector<bool> is_literal = literal_bytes(markdown);
    const std::vector<std::string_view> lines = lines_of(markdown);
    const auto is_row = [](std::string_view line) { return contains(line, "|"); };
    const auto is_rule = [&](std::string_view line) {
        return is_table_rule(line) &&
               !is_literal[static_cast<std::size_t>(&line[line.find('-')] - markdown.data())];
    };
    std::string mended;
    for (auto line = lines.begin(); line != lines.end();) {
        if (is_row(*line) && line + 1 != lines.end() && is_rule(line[1])) {
            const auto end = std::find_if_not(line, lines.end(), is_row);
            mended += regular_table({line, end});
            line = end;
        } else {
            mended.append(*line++) += '\n';
        }
    }
    return mended;
}

}  // namespace judge::statement
