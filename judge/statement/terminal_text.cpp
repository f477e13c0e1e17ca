#include "judge/statement/terminal_text.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "judge/base/text/text.hpp"
#include "judge/statement/maths_text.hpp"
#include "judge/statement/text_layout.hpp"

namespace judge::statement {
namespace {

constexpr Bytes largest_text = mebibytes(16);

std::string unbroken(std::string text) {
    std::ranges::replace(text, ' ', unbreakable_space);
    return text;
}

[[noreturn]] void refuse_long_text() {
    throw InputError(
        {.code = "too-large",
         .message = "the text's lists and tables expand it to more than " + to_text(largest_text),
         .hint = "Nest its lists less deeply, or shorten its tables."});
}

class TextRenderer {
public:
    explicit TextRenderer(const TextStyle& style) : style_(style) {}

    std::string render(const Document& document) {
        add_flow(document.blocks);
        wants_gap_ = true;
        for (std::size_t number = 0; const Nodes& note : document.notes) {
            add_indented("[" + std::to_string(++number) + "] ", note);
            wants_gap_ = false;
        }
        return std::move(text_);
    }

private:
    // What a quotation or a list's item puts before its lines.
    struct Margin {
        std::string next;
        std::string later;
    };

    std::string coloured(std::string_view on, const std::string& content, std::string_view off,
                         const std::string& otherwise = {}) const {
        return style_.colour ? "\033[" + std::string(on) + "m" + content + "\033[" + std::string(off) + "m"
                             : otherwise + content + otherwise;
    }

    std::string line_of(std::span<const Node> nodes) const {
        std::string line;
        for (const Node& node : nodes) {
            line += node_text(node, line_of(node.children));
        }
        return line;
    }

    std::string node_text(const Node& node, const std::string& content) const {
        constexpr std::size_t longest_kept_whole = 30;
        switch (node.kind) {
            case Kind::text:
                return node.text;
            case Kind::soft_break:
                return style_.width ? " " : "\n";
            case Kind::emphasis:
                return coloured("3", content, "23", "*");
            case Kind::strong:
                return coloured("1", content, "22", "*");
            case Kind::underlined:
                return coloured("4", content, "24", "_");
            case Kind::struck:
                return "~~" + content + "~~";
            case Kind::monospace:
                return unbroken(coloured("36", content, "39", "`"));
            case Kind::superscript:
            case Kind::subscript:
                return maths_text((node.kind == Kind::subscript ? "_{" : "^{") + words_of(node.children) +
                                  "}");
            case Kind::image:
                return figure_text(content.empty() ? node.text : content);
            case Kind::note_mark:
                return "[" + std::to_string(node.number) + "]";
            case Kind::link:
                return node.text == content || !node.text.starts_with("http")
                           ? content
                           : content + " (" + node.text + ")";
            case Kind::maths: {
                const std::string maths = maths_text(node.text);
                return display_width(maths) <= longest_kept_whole ? unbroken(maths) : maths;
            }
            case Kind::display_maths:
                return "\n" + unbroken("    ") + maths_text(node.text) + "\n";
            // A line break, and blocks within a cell.
            case Kind::item:
                return (node.text.empty() ? "•" : node.text) + " " + content + "\n";
            case Kind::cell:
                return content + " ";
            default:
                return node.text + content + "\n";
        }
    }

    static std::string figure_text(const std::string& name) {
        return name.empty() ? "[Figure]" : "[Figure: " + name + "]";
    }

    void add_flow(const Nodes& nodes) {
        for (auto start = nodes.begin(); start != nodes.end();) {
            const auto block =
                std::find_if(start, nodes.end(), [](const Node& node) { return node.is_block(); });
            add_paragraph(line_of({start, block}));
            if (start = block; start != nodes.end()) {
                add_block(*start++);
            }
        }
    }

    void add_block(const Node& block) {
        switch (block.kind) {
            case Kind::heading:
                add_paragraph(coloured("1", line_of(block.children), "22"));
                return;
            case Kind::bullet_list:
            case Kind::numbered_list:
                add_list(block);
                return;
            case Kind::quotation:
                margins_.push_back({.next = "│ ", .later = "│ "});
                add_flow(block.children);
                margins_.pop_back();
                break;
            case Kind::code_block:
                for (const std::string_view line : lines_of(block.text)) {
                    add_line(line.empty() ? "" : "    " + std::string(line));
                }
                break;
            case Kind::rule:
                add_line("────────");
                break;
            case Kind::table:
                add_table(block);
                break;
            default:
                add_flow(block.children);
        }
        wants_gap_ = true;
    }

    void add_list(const Node& list) {
        ++lists_open_;
        for (std::size_t number = list.number; const Node& item : list.children) {
            const std::string mark = list.kind == Kind::numbered_list ? std::to_string(number++) + "." : "•";
            add_indented((item.text.empty() ? mark : item.text) + " ", item.children);
        }
        wants_gap_ = --lists_open_ == 0 || wants_gap_;
    }

    void add_indented(const std::string& mark, const Nodes& nodes) {
        margins_.push_back({.next = mark, .later = std::string(display_width(mark), ' ')});
        add_flow(nodes);
        margins_.pop_back();
    }

    void add_table(const Node& table) {
        constexpr std::size_t most_cells = 200'000;
        TextTable text{.columns = std::vector(column_count(table), Alignment::left), .rows = {}};
        if (text.columns.size() * table.children.size() > most_cells) {
            refuse_long_text();
        }
        for (const Node& row : table.children) {
            std::vector<std::string>& cells = text.rows.emplace_back();
            for (const Node& cell : row.children) {
                const std::string line = line_of(cell.children);
                text.has_heading = text.has_heading || cell.cell.is_heading;
                text.columns[cells.size()] =
                    cell.cell.columns == 1 ? cell.cell.alignment : text.columns[cells.size()];
                cells.push_back(cell.cell.is_heading ? coloured("1", line, "22") : line);
                cells.resize(cells.size() + cell.cell.columns - 1);
            }
            cells.resize(text.columns.size());
        }
        for (const std::string& line : table_lines(text, room())) {
            add_line(line);
        }
    }

    std::size_t room() const {
        constexpr std::size_t least = 20;
        if (!style_.width) {
            return std::numeric_limits<std::size_t>::max();
        }
        std::size_t margin = 0;
        for (const Margin& one : margins_) {
            margin += display_width(one.later);
        }
        return std::max(*style_.width, margin + least) - margin;
    }

    void add_line(std::string_view line) {
        if (text_.size() > largest_text.count) {
            refuse_long_text();
        }
        if (std::exchange(wants_gap_, false) && !text_.empty()) {
            text_ += '\n';
        }
        for (Margin& margin : margins_) {
            text_ += std::exchange(margin.next, margin.later);
        }
        text_.append(line) += '\n';
    }

    void add_paragraph(const std::string& paragraph) {
        for (const std::string& line : wrapped(paragraph, room())) {
            if (!line.empty()) {
                add_line(line);
            }
        }
    }

    TextStyle style_;
    std::string text_;
    std::vector<Margin> margins_;
    std::size_t lists_open_ = 0;
    bool wants_gap_ = false;
};

}  // namespace

std::string terminal_text(const Document& document, const TextStyle& style) {
    return TextRenderer(style).render(document);
}

}  // namespace judge::statement
