#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "judge/base/diagnostic.hpp"
#include "judge/base/files/files.hpp"

// A problem's statement, editorial and hints, as people read them.
//
// Markdown and LaTeX are read into one Document (read/), which is rendered as HTML, as text for a terminal,
// or as a booklet to print (print/). What a reader or a renderer cannot show is a loss, which it reports as a
// Diagnostic. A statement is someone else's text: nothing in it may run in a page or steer a terminal, and
// TeX only ever sees it in the sandbox.
namespace judge::statement {

enum class Kind {
    // Within a line.
    text,
    soft_break,  // where the author's line ended
    line_break,
    emphasis,
    strong,
    monospace,
    underlined,
    struck,
    superscript,
    subscript,
    link,   // `text` is its target
    maths,  // `text` is LaTeX that needs no definitions
    display_maths,
    image,      // `text` names one of the document's figures, or is empty; the children describe it
    note_mark,  // `number` counts the document's notes from 1

    // Blocks.
    paragraph,
    heading,  // `number` is its level, from 1
    bullet_list,
    numbered_list,  // `number` is that of its first item
    item,           // `text` is a mark in place of the list's own
    quotation,
    code_block,
    rule,
    table,  // of rows, which are of cells
    row,
    cell,
    centred,
    figure,
    caption,
    next_sample,  // where a booklet puts samples; pages have them at the end
    remaining_samples,
};

enum class Alignment { left, centre, right };

struct CellLayout {
    Alignment alignment = Alignment::left;
    std::size_t columns = 1;
    std::size_t rows = 1;
    bool is_heading = false;
    bool is_covered = false;  // by a cell above it
};

struct Node {
    Kind kind = Kind::text;
    std::string text{};
    std::vector<Node> children{};  // an item and a cell may hold text without a paragraph
    std::size_t number = 0;
    double width = 0;  // of an image, as a share of the line's; 0 for its own
    CellLayout cell{};

    bool is_block() const { return kind >= Kind::paragraph; }
};

using Nodes = std::vector<Node>;

// A file of the package, or a drawing in TikZ.
struct Figure {
    fs::path file{};
    std::string drawing{};
    std::string definitions{};  // that the drawing needs before it
    std::string mentioned_in{};
    int line = 0;

    // Whether a browser can show it only once a picture has been made of it.
    bool needs_picture() const;
};

struct Document {
    std::string title{};  // if it states one
    std::string language = "en";
    Nodes blocks{};
    std::vector<Nodes> notes{};
    std::map<std::string, Figure> figures{};  // by names without a folder
    std::vector<Diagnostic> losses{};
};

inline Node text_node(std::string text) {
    return {.text = std::move(text)};
}

// Joins text to the text before it.
void append(Nodes& nodes, Node node);
void append(Nodes& nodes, Nodes more);

// Without markup, and with maths in Unicode.
std::string words_of(std::span<const Node> nodes);
std::size_t column_count(const Node& table);

enum class Direction { none, left_to_right, right_to_left };

Direction direction_of(char32_t character);
// Goes by the first letter outside maths and code.
bool is_right_to_left(std::span<const Node> nodes);

// A loss, under the code that `judge verify` gives it.
Diagnostic loss(std::string message, std::string hint, std::string file, int line = 0);

}  // namespace judge::statement
