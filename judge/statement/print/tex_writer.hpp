#pragma once

#include "judge/statement/print/booklet.hpp"
#include "judge/statement/print/tex_text.hpp"

// A booklet as LaTeX for XeTeX. Only its formulas are passed on as their author wrote them.
namespace judge::statement {

// What TeX writes in its log before each sheet, followed by the sheet's index.
constexpr std::string_view sheet_mark = "judge-sheet ";

// Up to the first sheet, with the cover.
std::string booklet_opening(const Booklet& booklet, TexText& text);

// `files` has the file of each figure that can be printed, and of a statement in PDF under the empty name.
std::string sheet_latex(const Sheet& sheet, std::size_t index,
                        const std::map<std::string, std::string>& files, TexText& text,
                        std::vector<Diagnostic>& losses);

}  // namespace judge::statement
