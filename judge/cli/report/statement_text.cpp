#include "judge/cli/report/statement_text.hpp"

#include <cctype>
#include <map>

#include "judge/base/text/text.hpp"

namespace judge::cli {
namespace {

// What it does not know stays as LaTeX.
std::string plain_maths(std::string_view maths) {
    static const std::map<std::string_view, std::string_view> symbols{
        {"\\le", "≤"},    {"\\leq", "≤"},  {"\\ge", "≥"},    {"\\geq", "≥"},  {"\\ne", "≠"}, {"\\neq", "≠"},
        {"\\times", "×"}, {"\\cdot", "·"}, {"\\ldots", "…"}, {"\\dots", "…"}, {"\\pm", "±"}, {"\\to", "→"}};
    std::string text;
    while (!maths.empty()) {
        std::size_t length = 1;
        while (maths[0] == '\\' && length < maths.size() &&
               std::isalpha(static_cast<unsigned char>(maths[length])) != 0) {
            ++length;
        }
        const auto symbol = symbols.find(maths.substr(0, length));
        text += symbol != symbols.end() ? symbol->second : maths.substr(0, length);
        maths.remove_prefix(length);
    }
    return replace_each(text, {{"\\,", " "}, {"{,}", ","}});
}

std::string with_plain_maths(std::string_view line) {
    std::string text;
    for (std::size_t open = 0; (open = line.find_first_of("$`")) != std::string_view::npos;) {
        const std::size_t close = line.find(line[open], open + 1);
        if (close == std::string_view::npos) {
            break;
        }
        text += line.substr(0, open);
        const std::string_view inside = line.substr(open + 1, close - open - 1);
        text +=
            line[open] == '$' && !inside.empty() ? plain_maths(inside) : line.substr(open, close - open + 1);
        line.remove_prefix(close + 1);
    }
    return text.append(line);
}

}  // namespace

std::string statement_text(const Console& console, std::string_view markdown) {
    const std::string safe = printable(markdown);
    std::string text;
    bool in_code = false;
    for (const std::string_view line : lines_of(safe)) {
        if (line.starts_with("```")) {
            in_code = !in_code;
        } else if (in_code) {
            text += "    " + std::string(line) + "\n";
        } else if (line.starts_with('#') && contains(line, "# ")) {
            text += console.styled(Style::bold, with_plain_maths(line.substr(line.find(' ') + 1))) + "\n";
        } else if (line.starts_with("![") && contains(line, "](")) {
            text +=
                console.styled(Style::dim, "[Figure: " + std::string(line.substr(2, line.find("](") - 1))) +
                "\n";
        } else if (line != "{{nextsample}}" && line != "{{remainingsamples}}") {
            text += with_plain_maths(line) + "\n";
        }
    }
    return text;
}

}  // namespace judge::cli
