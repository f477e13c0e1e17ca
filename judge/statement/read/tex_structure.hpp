#pragma once

#include "judge/statement/document.hpp"

// LaTeX is first read as a flow: text and blocks in one row, among marks that stand for what parts them. An
// empty paragraph is a blank line, an item is \item, a row is \\ in a table, and a cell is either & or, if it
// has no text, the layout that \multicolumn or \multirow asks for. These give a flow its structure.
namespace judge::statement {

Nodes as_blocks(Nodes flow);
// The same, but a single paragraph is only its text.
Nodes as_content(Nodes flow);
// For a heading or a caption: its paragraphs are joined.
Nodes as_line(Nodes flow);
// Puts the text of the flow, also within its blocks, inside nodes like `style`.
Nodes styled(const Node& style, Nodes flow);

// `labels` is the option of enumerate, such as "(a)" or "label=\roman*.", without backslashes.
Nodes as_list(Kind kind, const std::string& labels, Nodes flow);
// `columns` is as in "|l|p{5cm}|*{2}{c}".
std::vector<Alignment> column_alignments(std::string_view columns);
Nodes as_table(const std::vector<Alignment>& columns, Nodes flow);

}  // namespace judge::statement
