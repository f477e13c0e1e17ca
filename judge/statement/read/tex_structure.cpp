#include "judge/statement/read/tex_structure.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "judge/base/text/text.hpp"

namespace judge::statement {
namespace {

constexpr std::size_t most_columns = 100;

bool is_blank(const Node& node) {
    return node.kind == Kind::line_break || (node.kind == Kind::text && trimmed(node.text).empty());
}

bool is_flow_mark(const Node& node) {
    return node.kind == Kind::item || node.kind == Kind::row || node.kind == Kind::cell ||
           (node.kind == Kind::paragraph && node.children.empty());
}

void end_paragraph(Nodes& blocks, Nodes line) {
    while (!line.empty() && is_blank(line.back())) {
        line.pop_back();
    }
    line.erase(line.begin(), std::ranges::find_if_not(line, is_blank));
    if (line.empty()) {
        return;
    }
    if (std::string& text = line.front().text; line.front().kind == Kind::text) {
        text.erase(0, text.find_first_not_of(' '));
    }
    if (std::string& text = line.back().text; line.back().kind == Kind::text) {
        text.erase(text.find_last_not_of(' ') + 1);
    }
    blocks.push_back({.kind = Kind::paragraph, .children = std::move(line)});
}

std::string roman_numeral(std::size_t number) {
    static const std::vector<std::string> ones{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"};
    return std::string(std::min<std::size_t>(number / 10, 10), 'x') + ones[number % 10];
}

// Empty for a plain number.
std::string item_label(const std::string& option, std::size_t number) {
    std::string pattern = contains(option, "=") || option.size() > 4 ? "" : option;
    if (const std::size_t start = option.find("label="); start != std::string::npos) {
        pattern = option.substr(start + 6, option.find(',', start) - start - 6);
    }
    const auto letter = [&](char first) {
        return std::string(1, static_cast<char>(first + static_cast<int>((number - 1) % 26)));
    };
    const std::string roman = roman_numeral(number);
    const std::string capitals = replace_each(roman, {{"i", "I"}, {"v", "V"}, {"x", "X"}});
    for (const auto& [sign, label] : {std::pair{"alph*", letter('a')},
                                      {"Alph*", letter('A')},
                                      {"roman*", roman},
                                      {"Roman*", capitals},
                                      {"arabic*", std::to_string(number)},
                                      {"a", letter('a')},
                                      {"A", letter('A')},
                                      {"i", roman},
                                      {"I", capitals}}) {
        if (contains(pattern, sign)) {
            return replace_all(pattern.substr(0, 40), sign, label);
        }
    }
    return {};
}

// Takes "{…}", or else one character.
std::string_view take_braced(std::string_view& text) {
    std::size_t end = 0;
    for (int depth = 0; end < text.size() && (end == 0 || depth > 0); ++end) {
        depth += static_cast<int>(text[end] == '{') - static_cast<int>(text[end] == '}');
    }
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(end);
    return taken.size() > 1 ? taken.substr(1, end - 2) : taken;
}

// The empty cells beneath one of several rows belong to it.
void cover_cells(Nodes& rows) {
    std::map<std::size_t, std::pair<CellLayout*, std::size_t>>
        above;  // by column, with how many rows it wants
    for (Node& row : rows) {
        std::size_t column = 0;
        for (Node& cell : row.children) {
            auto& [owner, wanted] = above[column];
            if (owner != nullptr && owner->rows < wanted && cell.children.empty() &&
                owner->columns == cell.cell.columns) {
                cell.cell.is_covered = true;
                ++owner->rows;
            } else {
                owner = &cell.cell;
                wanted = std::exchange(cell.cell.rows, 1);
            }
            column += cell.cell.columns;
        }
    }
}

class TableBuilder {
public:
    explicit TableBuilder(const std::vector<Alignment>& columns) : columns_(columns) {}

    void add(Node node) {
        if (node.kind == Kind::row) {
            end_row();
        } else if (node.kind == Kind::cell && !node.text.empty()) {
            end_cell();
        } else if (node.kind == Kind::cell && node.cell.rows > 1) {
            rows_spanned_ = node.cell.rows;
        } else if (node.kind == Kind::cell) {
            layout_ = node.cell;
        } else if (node.kind == Kind::rule) {
            is_first_row_ruled_ = is_first_row_ruled_ || rows_.size() == 1;
        } else if (node.kind == Kind::caption) {
            captions_.push_back(std::move(node));
        } else {
            append(content_, std::move(node));
        }
    }

    Nodes finish() {
        end_row();
        cover_cells(rows_);
        // In a grid of numbers or letters, every row is ruled and the first is like the others.
        const auto is_word = [](const Node& cell) { return words_of(cell.children).size() > 3; };
        if (is_first_row_ruled_ && rows_.size() > 1 && std::ranges::any_of(rows_[0].children, is_word)) {
            for (Node& cell : rows_[0].children) {
                cell.cell.is_heading = true;
            }
        }
        if (!rows_.empty()) {
            captions_.push_back({.kind = Kind::table, .children = std::move(rows_)});
        }
        return std::move(captions_);
    }

private:
    void end_cell() {
        CellLayout layout =
            std::exchange(layout_, {})
                .value_or(
                    CellLayout{.alignment = column_ < columns_.size() ? columns_[column_] : Alignment::left});
        layout.columns = std::clamp<std::size_t>(layout.columns, 1, most_columns);
        layout.rows = std::exchange(rows_spanned_, 1);
        column_ += layout.columns;
        cells_.push_back(
            {.kind = Kind::cell, .children = as_content(std::exchange(content_, {})), .cell = layout});
    }

    void end_row() {
        end_cell();
        if (cells_.size() > 1 || !cells_[0].children.empty()) {
            rows_.push_back({.kind = Kind::row, .children = std::move(cells_)});
        }
        cells_.clear();
        column_ = 0;
    }

    const std::vector<Alignment>& columns_;
    Nodes rows_;
    Nodes cells_;
    Nodes content_;
    Nodes captions_;
    std::optional<CellLayout> layout_;
    std::size_t rows_spanned_ = 1;
    std::size_t column_ = 0;
    bool is_first_row_ruled_ = false;
};

}  // namespace

Nodes as_blocks(Nodes flow) {
    Nodes blocks;
    Nodes line;
    for (Node& node : flow) {
        if (!node.is_block()) {
            append(line, std::move(node));
            continue;
        }
        end_paragraph(blocks, std::exchange(line, {}));
        if (!is_flow_mark(node)) {
            blocks.push_back(std::move(node));
        } else {
            append(line, std::move(node.children));
        }
    }
    end_paragraph(blocks, std::move(line));
    return blocks;
}

Nodes as_content(Nodes flow) {
    Nodes blocks = as_blocks(std::move(flow));
    if (blocks.size() == 1 && blocks[0].kind == Kind::paragraph) {
        return std::move(blocks[0].children);
    }
    return blocks;
}

Nodes as_line(Nodes flow) {
    Nodes line;
    for (Node& block : as_blocks(std::move(flow))) {
        append(line, text_node(line.empty() ? "" : " "));
        append(line, text_node(block.kind == Kind::code_block ? block.text : ""));
        append(line, block.kind == Kind::paragraph ? std::move(block.children)
                                                   : as_line(std::move(block.children)));
    }
    return line;
}

Nodes styled(const Node& style, Nodes flow) {
    Nodes result;
    bool is_open = false;
    for (Node& node : flow) {
        if (node.is_block()) {
            node.children = styled(style, std::move(node.children));
            result.push_back(std::move(node));
            is_open = false;
            continue;
        }
        if (!std::exchange(is_open, true)) {
            result.push_back(style);
        }
        result.back().children.push_back(std::move(node));
    }
    // Space between blocks must not become a paragraph.
    for (Node& node : result) {
        if (result.size() > 1 && !node.is_block() && std::ranges::all_of(node.children, is_blank)) {
            node = text_node(" ");
        }
    }
    return result;
}

Nodes as_list(Kind kind, const std::string& labels, Nodes flow) {
    Nodes before;
    Node list{.kind = kind, .number = 1};
    if (const std::size_t start = labels.find("start="); start != std::string::npos) {
        list.number = std::strtoul(labels.c_str() + start + 6, nullptr, 10);
    }
    for (Node& node : flow) {
        if (node.kind != Kind::item) {
            append(list.children.empty() ? before : list.children.back().children, std::move(node));
            continue;
        }
        if (!node.children.empty()) {
            // Its own label, which may hold maths, starts its text.
            node.children = styled({.kind = Kind::strong}, std::move(node.children));
            node.children.push_back(text_node(" "));
            node.text = " ";
        } else if (kind == Kind::numbered_list) {
            node.text = item_label(labels, list.number + list.children.size());
        }
        list.children.push_back(std::move(node));
    }
    for (Node& item : list.children) {
        item.children = as_content(std::move(item.children));
    }
    before = as_blocks(std::move(before));
    if (!list.children.empty()) {
        before.push_back(std::move(list));
    }
    return before;
}

std::vector<Alignment> column_alignments(std::string_view columns) {
    std::vector<Alignment> alignments;
    std::string expanded;
    for (std::size_t step = 0; !columns.empty() && step < 10 * most_columns; ++step) {
        const bool is_group = columns[0] == '{';
        const std::string letter(take_braced(columns));
        if (letter == "*" && !is_group) {
            const std::size_t count = std::strtoul(std::string(take_braced(columns)).c_str(), nullptr, 10);
            const std::string_view repeated = take_braced(columns).substr(0, most_columns);
            std::string rest = replace_all(std::string(std::min(count, most_columns), '.'), ".", repeated);
            expanded = rest.append(columns.substr(0, 10 * most_columns));
            columns = expanded;
        } else if (!is_group && (letter == "c" || letter == "C")) {
            alignments.push_back(Alignment::centre);
        } else if (!is_group && !contains("|@!<> :", letter)) {
            alignments.push_back(letter == "r" || letter == "R" ? Alignment::right : Alignment::left);
        }
    }
    return alignments;
}

Nodes as_table(const std::vector<Alignment>& columns, Nodes flow) {
    TableBuilder builder(columns);
    for (Node& node : flow) {
        builder.add(std::move(node));
    }
    return builder.finish();
}

}  // namespace judge::statement
