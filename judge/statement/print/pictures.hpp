#pragma once

#include "judge/model/problem.hpp"
#include "judge/statement/document.hpp"
#include "judge/statement/print/tools.hpp"

namespace judge::statement {

struct Picture {
    std::string png{};
    std::size_t width_pixels = 0;  // at which to show it
};

// By the names of their figures.
using Pictures = std::map<std::string, Picture>;

// For the figures that a browser cannot show as they are, in at most `room` together. One that cannot be made
// is added to the document's losses.
Pictures make_pictures(const PrintTools& tools, Document& document, Bytes room);

struct PagePictures {
    Pictures pictures{};
    std::vector<Diagnostic> losses{};  // of all kinds
};

// For the problem's statement or editorial, in the room that a contest's workers have to send them. Empty if
// the file is neither Markdown nor LaTeX.
PagePictures prepare_for_pages(const PrintTools& tools, const Problem& problem, const fs::path& file);

struct PrintableFigure {
    std::string bytes;
    std::string ending;  // ".pdf", ".png" or ".jpg"
};

// The figure as XeTeX can include it. Throws a DiagnosedError if there is no such form.
PrintableFigure printable_figure(const PrintTools& tools, const Figure& figure);

Diagnostic figure_loss(const Figure& figure, const DiagnosedError& cause);

}  // namespace judge::statement
