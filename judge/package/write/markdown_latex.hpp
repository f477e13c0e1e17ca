#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge::package {

struct Latex {
    std::string text;
    std::vector<std::string> lost_figures;  // of a kind that LaTeX cannot show; their captions stand instead
};

// A statement's Markdown, with $ for maths, as the body of a LaTeX statement.
Latex latex_of_markdown(std::string_view markdown);
std::string escaped_for_latex(std::string_view text);

}  // namespace judge::package
