#include "judge/statement/print/tex_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/statement/html.hpp"
#include "judge/statement/terms.hpp"
#include "judge/statement/text_layout.hpp"

namespace judge::statement {
namespace {

// In characters of the samples' font.
constexpr std::size_t whole_line = 84;
constexpr std::size_t half_line = 40;
constexpr std::size_t most_sample_lines = 300;

constexpr std::string_view booklet_preamble = R"(\documentclass[11pt,a4paper]{article}
\usepackage[margin=23mm,top=27mm,headheight=15pt]{geometry}
\usepackage[dvipsnames]{xcolor}
\usepackage{amsmath,amssymb,mathtools,cancel,array,longtable,varwidth,needspace,fancyhdr,pdfpages}
\usepackage[export]{adjustbox}
\usepackage[no-math]{fontspec}
\defaultfontfeatures[\rmfamily]{}
\setmainfont{Latin Modern Roman}
\TeXXeTstate=1 \XeTeXlinebreakskip=0pt plus 1pt \tracinglostchars=1
\parindent=0pt \parskip=6pt plus 2pt \emergencystretch=4em \tolerance=1000
\clubpenalty=9000 \widowpenalty=9000 \raggedbottom
\renewcommand\arraystretch{1.15}\setlength\LTpre{6pt}\setlength\LTpost{4pt}
\pagestyle{fancy}\fancyhf{}\fancyfoot[C]{\thepage}
\providecommand\lt{<}\providecommand\gt{>}\providecommand\degree{^\circ}\providecommand\And{\&}
\providecommand\argmin{\operatorname*{arg\,min}}\providecommand\argmax{\operatorname*{arg\,max}}
\makeatletter
\def\@listi{\leftmargin\leftmargini\topsep0pt\parsep3pt\itemsep0pt\partopsep0pt}\let\@listI\@listi
\def\judge@bold{b}\def\judge@wide{bx}\def\judge@italic{it}
\protected\def\infont#1{\edef\judge@font{#1\ifx\f@series\judge@bold/B\fi\ifx\f@series\judge@wide/B\fi
  \ifx\f@shape\judge@italic/I\fi}%
  \ifcsname\judge@font\f@size\endcsname\else
    \global\expandafter\font\csname\judge@font\f@size\endcsname="\judge@font" at \f@size pt\relax\fi
  \csname\judge@font\f@size\endcsname\XeTeXlinebreaklocale "th"\relax}
\makeatother
\newcommand\heading[2]{\par\addvspace{8pt}\Needspace*{4\baselineskip}{#1\bfseries#2\par}\nopagebreak\vspace{-2pt}}
\protected\def\struck#1{{\setbox0\hbox{#1}\leavevmode\rlap{\rule[0.5ex]{\wd0}{0.4pt}}\box0}}
\protected\def\linked#1#2{\leavevmode
  \special{pdf:bann <</Subtype/Link/Border[0 0 0]/A<</S/URI/URI<#1> >> >>}#2\special{pdf:eann}}
\let\mathscr\mathcal
\newcommand\continued{{\normalfont$\hookleftarrow$}}
\begin{document}
)";

// Lines of at most `width`. One that goes on ends with a NUL.
std::vector<std::string> code_lines(std::string_view code, std::size_t width) {
    std::vector<std::string> lines;
    const std::string text = replace_all(printable(code), "\t", "    ");
    for (std::string_view rest : lines_of(text)) {
        lines.emplace_back();
        for (std::size_t used = 0; !rest.empty();) {
            const std::string_view character =
                rest.substr(0, first_code_point(rest).value_or(CodePoint{.value = 0, .length = 1}).length);
            if (used += display_width(character); used > width) {
                lines.back() += '\0';
                lines.emplace_back();
                used = display_width(character);
            }
            lines.back() += character;
            rest.remove_prefix(character.size());
        }
    }
    return lines;
}

bool fits_half_a_line(std::string_view text) {
    return std::ranges::all_of(lines_of(text),
                               [](std::string_view line) { return display_width(line) <= half_line; });
}

bool has_even_braces(std::string_view latex) {
    int depth = 0;
    for (std::size_t index = 0; index < latex.size() && depth >= 0; ++index) {
        depth += static_cast<int>(latex[index] == '{') - static_cast<int>(latex[index] == '}');
        index += latex[index] == '\\' ? 1U : 0U;
    }
    return depth == 0;
}

bool holds(const Nodes& nodes, Kind kind) {
    return std::ranges::any_of(
        nodes, [&](const Node& node) { return node.kind == kind || holds(node.children, kind); });
}

std::string hexadecimal_address(std::string_view target) {
    std::string address;
    for (const char byte : target) {
        address += fmt::format("{:02X}", static_cast<unsigned char>(byte));
    }
    return address;
}

// The most of the line that each column may take. Short ones get what they need, and long ones share the
// rest.
std::vector<double> column_shares(const Node& table) {
    constexpr double characters_in_a_line = 80;
    constexpr double padding = 0.029;
    std::vector<double> wanted(column_count(table), 0);
    for (const Node& row : table.children) {
        for (std::size_t column = 0; const Node& cell : row.children) {
            const double length = holds(cell.children, Kind::image)
                                      ? characters_in_a_line
                                      : static_cast<double>(display_width(words_of(cell.children)) + 3);
            wanted[column] =
                std::max(wanted[column], cell.cell.columns == 1 ? length / characters_in_a_line : 0);
            column += cell.cell.columns;
        }
    }
    const double room = std::max(0.3, 1 - padding * static_cast<double>(wanted.size()));
    const auto total = [&](double most) {
        return std::accumulate(wanted.begin(), wanted.end(), 0.0,
                               [&](double sum, double one) { return sum + std::min(one, most); });
    };
    double most = 1;
    while (total(most) > room) {
        most *= 0.95;
    }
    const double stretch = room / std::max(total(most), 0.01);
    std::ranges::transform(wanted, wanted.begin(), [&](double one) { return std::min(one, most) * stretch; });
    return wanted;
}

class SheetWriter {
public:
    SheetWriter(const Sheet& sheet, const std::map<std::string, std::string>& files, TexText& text,
                std::vector<Diagnostic>& losses)
        : sheet_(sheet), files_(files), text_(text), losses_(losses) {}

    std::string write() {
        const std::string name = line(Nodes{text_node(sheet_.heading())});
        std::string facts;
        for (const std::string& fact : sheet_.facts()) {
            facts += (facts.empty() ? "" : "\\qquad ") + boxed_line(fact);
        }
        std::string tex = "\\fancyhead[R]{\\small " + name + "}\n";
        tex += R"({\centering{\LARGE\bfseries )" + name + "\\par}" + facts + "\\par}\\medskip\n";
        tex += flow(sheet_.statement.blocks);
        tex += samples(sheet_.samples.size() + sheet_.interactions.size());
        tex += sheet_.statement.notes.empty()
                   ? ""
                   : "\\par\\Needspace*{3\\baselineskip}\\rule{4cm}{0.4pt}\\par\\nopagebreak\n";
        for (std::size_t number = 0; Nodes note : sheet_.statement.notes) {
            Nodes& first = !note.empty() && note[0].kind == Kind::paragraph ? note[0].children : note;
            first.insert(first.begin(), {{.kind = Kind::note_mark, .number = ++number}, text_node(" ")});
            tex += "{\\footnotesize " + flow(note) + "\\par}\n";
        }
        return tex;
    }

private:
    std::string word(const char* english) const { return term(english, sheet_.statement.language); }
    std::string boxed_line(const std::string& text) { return "\\mbox{" + line(Nodes{text_node(text)}) + "}"; }

    // A paragraph from the right is left open, so that TeX also turns the space that fills its last line.
    std::string line(std::span<const Node> nodes, bool is_boxed = true) {
        const bool outer = std::exchange(setting_.is_right_to_left, is_right_to_left(nodes));
        const std::string tex = setting_.is_right_to_left
                                    ? "\\leavevmode\\beginR " + inlines(nodes) + (is_boxed ? "\\endR " : "")
                                    : inlines(nodes);
        setting_.is_right_to_left = outer;
        return tex;
    }

    std::string inlines(std::span<const Node> nodes) {
        std::string tex;
        for (const Node& node : nodes) {
            tex += inline_latex(node);
        }
        return tex;
    }

    std::string inline_latex(const Node& node) {
        static const std::map<Kind, std::string> commands{{Kind::emphasis, "emph"},
                                                          {Kind::strong, "textbf"},
                                                          {Kind::underlined, "underline"},
                                                          {Kind::struck, "struck"},
                                                          {Kind::superscript, "textsuperscript"},
                                                          {Kind::subscript, "textsubscript"}};
        switch (node.kind) {
            case Kind::text:
                return text_.text(node.text, setting_);
            case Kind::soft_break:
                return " ";
            case Kind::line_break:
                return R"(\leavevmode\\{})";
            case Kind::monospace: {
                const TextSetting outer = std::exchange(setting_, {.is_monospace = true});
                const std::string code = inlines(node.children);
                setting_ = outer;
                return outer.is_right_to_left ? "\\beginL\\texttt{" + code + "}\\endL{}"
                                              : "\\texttt{" + code + "}";
            }
            case Kind::link:
                return link(node);
            case Kind::maths:
            case Kind::display_maths:
                return maths(node);
            case Kind::image:
                return image(node);
            case Kind::note_mark:
                return fmt::format("\\textsuperscript{{{}}}", node.number);
            default:
                return (commands.contains(node.kind) ? "\\" + commands.at(node.kind) : "") + "{" +
                       inlines(node.children) + "}";
        }
    }

    std::string link(const Node& node) {
        const bool is_bare = words_of(node.children) == node.text;
        const std::string text =
            is_bare ? replace_all(inlines(node.children), "/", "/\\allowbreak{}") : inlines(node.children);
        return is_web_address(node.text) ? "\\linked{" + hexadecimal_address(node.text) + "}{" + text + "}"
                                         : text;
    }

    std::string maths(const Node& node) {
        if (!has_even_braces(node.text) || (node.text.ends_with('\\') && !node.text.ends_with("\\\\"))) {
            losses_.push_back(loss("this formula is incomplete, and is printed as it is written: " +
                                       excerpt(node.text, Bytes{60}),
                                   "Close each of its braces.", sheet_.source));
            return text_.text(node.text);
        }
        const std::string latex = text_.maths(node.text);
        if (node.kind == Kind::maths) {
            return "\\(" + latex + "\\)";
        }
        const bool has_lines = contains(latex, "\\\\") && !contains(latex, "\\begin");
        return "\n\\[\\maxsizebox{\\linewidth}{!}{$\\displaystyle " +
               (has_lines ? "\\begin{gathered}" + latex + "\\end{gathered}" : latex) + "$}\\]\n";
    }

    std::string image(const Node& node) {
        const auto file = files_.find(node.text);
        if (node.text.empty() || file == files_.end()) {
            return "\\emph{[A figure that cannot be shown] " + inlines(node.children) + "}";
        }
        return fmt::format(R"(\includegraphics[{}max width=\linewidth,max height=0.45\textheight]{{{}}})",
                           node.width > 0 ? fmt::format("width={:.3f}\\textwidth,", node.width) : "",
                           file->second);
    }

    std::string flow(const Nodes& nodes) {
        std::string tex;
        for (auto start = nodes.begin(); start != nodes.end();) {
            const auto next =
                std::find_if(start, nodes.end(), [](const Node& node) { return node.is_block(); });
            tex += start != next ? line({start, next}, false) + "\\par\n" : "";
            if (start = next; start != nodes.end()) {
                tex += block(*start++);
            }
        }
        return tex;
    }

    std::string nested(const Nodes& nodes) {
        ++depth_;
        std::string tex = flow(nodes);
        --depth_;
        return tex;
    }

    std::string block(const Node& node) {
        switch (node.kind) {
            case Kind::heading:
                return std::string("\\heading{") + (node.number == 1 ? "\\Large" : "\\normalsize") + "}{" +
                       line(node.children, false) + "}\n";
            case Kind::bullet_list:
            case Kind::numbered_list:
                return list(node);
            case Kind::quotation:
                return R"({\advance\leftskip2em \advance\rightskip2em )" + nested(node.children) + "}\n";
            case Kind::code_block:
                return code(node.text);
            case Kind::rule:
                return "\\rule{\\linewidth}{0.4pt}\\par\n";
            case Kind::table:
                return table(node);
            case Kind::figure:
                return figure(node);
            case Kind::caption:
                return R"(\nopagebreak{\centering\small )" + line(node.children) + "\\par}\n";
            case Kind::next_sample:
            case Kind::remaining_samples:
                return depth_ > 0 ? ""
                                  : samples(node.kind == Kind::next_sample
                                                ? 1
                                                : sheet_.samples.size() + sheet_.interactions.size());
            default:
                const bool is_picture = node.children.size() == 1 && node.children[0].kind == Kind::image;
                return node.kind == Kind::centred || is_picture
                           ? "{\\centering " + flow(node.children) + "}\n"
                           : flow(node.children);
        }
    }

    // A figure stays on one page with its caption, unless it may be too long for one.
    std::string figure(const Node& node) {
        if (holds(node.children, Kind::table) || holds(node.children, Kind::figure) ||
            node.children.size() > 3) {
            return "{\\centering " + flow(node.children) + "}\n";
        }
        return R"(\begin{minipage}{\linewidth}\centering\parskip4pt )" + nested(node.children) +
               "\\end{minipage}\\par\\smallskip\n";
    }

    std::string list(const Node& node) {
        constexpr std::size_t deepest = 5;  // LaTeX's own limit is six
        const bool is_plain = is_right_to_left(node.children) || depth_ >= deepest;
        std::string tex;
        for (std::size_t number = node.number; const Node& item : node.children) {
            std::string mark = node.kind == Kind::numbered_list ? std::to_string(number++) + "." : "•";
            mark = item.text.empty() ? mark : item.text;
            if (is_plain) {
                Nodes marked = item.children;
                Nodes& first =
                    !marked.empty() && marked[0].kind == Kind::paragraph ? marked[0].children : marked;
                first.insert(first.begin(), text_node(mark + " "));
                tex += nested(marked);
            } else {
                tex += "\\item[{" + text_.text(mark) + "}] " + nested(item.children);
            }
        }
        return is_plain || tex.empty()
                   ? tex
                   : "\\begin{list}{}{\\leftmargin2em\\labelwidth1.5em}\n" + tex + "\\end{list}\n";
    }

    std::string code_line(std::string_view text) {
        const bool goes_on = text.ends_with('\0');
        text.remove_suffix(goes_on ? 1 : 0);
        return R"(\mbox{\ttfamily\small )" + text_.text(text, {.is_monospace = true}) +
               (goes_on ? "\\continued}" : "}");
    }

    std::string code(const std::string& text) {
        std::string tex = "\\smallskip{\\parskip0pt\\raggedright\n";
        for (const std::string& one : code_lines(text, whole_line - 4 * std::min<std::size_t>(depth_, 5))) {
            tex += code_line(one) + "\\par\n";
        }
        return tex + "}\n";
    }

    std::string cell(const Node& node, double share, bool is_first) {
        static const std::map<Alignment, std::pair<char, const char*>> ways{
            {Alignment::left, {'l', "\\raggedright"}},
            {Alignment::centre, {'c', "\\centering"}},
            {Alignment::right, {'r', "\\raggedleft"}}};
        const auto& [letter, declaration] = ways.at(node.cell.alignment);
        const std::string bold = node.cell.is_heading ? "\\bfseries " : "";
        const bool is_short =
            std::ranges::none_of(node.children, &Node::is_block) && !holds(node.children, Kind::line_break) &&
            !holds(node.children, Kind::display_maths) && !holds(node.children, Kind::image) &&
            static_cast<double>(display_width(words_of(node.children))) <= std::max(4.0, 80 * share);
        const std::string content = is_short
                                        ? bold + line(node.children)
                                        : fmt::format(
                                              "\\begin{{varwidth}}[t]{{{:.3f}\\linewidth}}{}{} "
                                              "{}\\end{{varwidth}}\\rule[-1ex]{{0pt}}{{0pt}}\\vspace{{3pt}}",
                                              share, bold, declaration, nested(node.children));
        return fmt::format("\\multicolumn{{{}}}{{{}{}|}}{{{}}}", node.cell.columns, is_first ? "|" : "",
                           letter, content);
    }

    // A rule above each cell that is one of its own.
    std::string table_row(const Node& row, const std::vector<double>& shares, bool is_turned) {
        std::vector<std::pair<const Node*, double>> cells;
        for (auto share = shares.begin(); const Node& one : row.children) {
            const auto end = share + static_cast<std::ptrdiff_t>(one.cell.columns);
            cells.emplace_back(&one, std::accumulate(std::exchange(share, end), end, 0.0));
        }
        if (is_turned) {
            std::ranges::reverse(cells);
        }
        std::string rules;
        std::string tex;
        std::size_t column = 0;
        bool is_whole = true;
        for (const auto& [one, share] : cells) {
            rules += one->cell.is_covered
                         ? ""
                         : fmt::format("\\cline{{{}-{}}}", column + 1, column + one->cell.columns);
            is_whole = is_whole && !one->cell.is_covered;
            tex += (column == 0 ? "" : "&") + cell(*one, share, column == 0);
            column += one->cell.columns;
        }
        return (is_whole ? "\\hline" : rules) + "\n" + tex +
               std::string(shares.size() - std::max<std::size_t>(column, 1), '&') + "\\tabularnewline";
    }

    std::string table(const Node& node) {
        constexpr std::size_t longest_kept_whole = 16;
        const std::vector<double> shares = column_shares(node);
        std::string rows = "{|*{" + std::to_string(shares.size()) + "}{l|}}";
        for (const Node& row : node.children) {
            rows += table_row(row, shares, is_right_to_left(node.children));
        }
        if (depth_ == 0 && node.children.size() > longest_kept_whole) {
            return "\\begin{longtable}" + rows + "\\hline\\end{longtable}\n";
        }
        return std::string(is_right_to_left(node.children) ? "\\hfill" : "") +
               R"(\maxsizebox{\linewidth}{0.9\textheight}{\begin{tabular})" + rows +
               "\\hline\\end{tabular}}\\par\\smallskip\n";
    }

    // Up to `count` of those that are left, with the dialogues last.
    std::string samples(std::size_t count) {
        std::string tex;
        for (; count > 0 && shown_ < sheet_.samples.size() + sheet_.interactions.size(); --count) {
            if (shown_ >= sheet_.samples.size()) {
                tex += dialogue(shown_++ - sheet_.samples.size());
                continue;
            }
            const SheetSample& sample = sheet_.samples[shown_];
            const std::string number = " " + std::to_string(++shown_);
            const Column input{.heading = word("Sample input") + number, .text = sample.input};
            const Column answer{.heading = word("Sample output") + number, .text = sample.answer};
            tex += fits_half_a_line(sample.input) && fits_half_a_line(sample.answer)
                       ? boxes({input, answer})
                       : boxes({input}) + boxes({answer});
        }
        return tex;
    }

    // What the solution reads is on the left, and what it writes on the right.
    std::string dialogue(std::size_t index) {
        const std::string start = word("Interaction") + " " + std::to_string(index + 1) + ": ";
        Column read{.heading = start + word("Input"), .text = {}};
        Column written{.heading = word("Output"), .text = {}};
        for (const std::string_view said : lines_of(sheet_.interactions[index])) {
            const bool is_written = said.starts_with('>');
            const std::string text =
                std::string(said.substr(is_written || said.starts_with('<') ? 1 : 0)) + "\n";
            (is_written ? written : read).text += text;
            (is_written ? read : written).text += std::string(code_lines(text, half_line).size(), '\n');
        }
        return boxes({read, written});
    }

    struct Column {
        std::string heading;
        std::string text;
    };

    std::string boxes(const std::vector<Column>& columns) {
        constexpr std::size_t longest_kept_whole = 25;
        std::vector<std::vector<std::string>> lines;
        std::string headings;
        std::size_t height = 1;
        for (const Column& column : columns) {
            lines.push_back(code_lines(column.text, columns.size() == 1 ? whole_line : half_line));
            if (lines.back().size() > most_sample_lines) {
                losses_.push_back(
                    loss(fmt::format("only {} lines of a sample are printed", most_sample_lines),
                         "Shorten the sample.", sheet_.source));
                lines.back().resize(most_sample_lines);
                lines.back().emplace_back("…");
            }
            height = std::max(height, lines.back().size());
            headings += (headings.empty() ? "" : "&") +
                        std::string(R"(\multicolumn{1}{@{}l}{\strut\bfseries )") +
                        boxed_line(column.heading) + "}";
        }
        const std::string kind = height > longest_kept_whole ? "longtable" : "tabular";
        std::string tex = fmt::format(
            "\\par\\smallskip{{\\renewcommand\\arraystretch{{0.92}}\\begin{{{}}}{{|*{{{}}}{{p{{"
            "\\dimexpr\\linewidth/{}-13pt}}|}}}}{}\\\\[2pt]\\hline\\rule{{0pt}}{{12pt}}",
            kind, columns.size(), columns.size(), headings);
        for (std::size_t row = 0; row < height; ++row) {
            for (const std::vector<std::string>& column : lines) {
                tex += code_line(row < column.size() ? column[row] : "") +
                       (&column == &lines.back() ? "\\tabularnewline\n" : "&");
            }
        }
        return tex + "\\hline\\end{" + kind + "}\\par}\n";
    }

    const Sheet& sheet_;
    const std::map<std::string, std::string>& files_;
    TexText& text_;
    std::vector<Diagnostic>& losses_;
    TextSetting setting_;
    std::size_t depth_ = 0;  // within lists, boxes and cells
    std::size_t shown_ = 0;  // of the samples and dialogues
};

}  // namespace

std::string booklet_opening(const Booklet& booklet, TexText& text) {
    std::string tex(booklet_preamble);
    if (booklet.title.empty()) {
        return tex;
    }
    const std::string title = text.text(booklet.title);
    tex += "\\fancyhead[L]{\\small " + text.text(excerpt(booklet.title, Bytes{80})) +
           "}\\thispagestyle{empty}\n";
    tex += R"(\vspace*{35mm}{\centering{\Huge\bfseries )" + title + R"(\par}\bigskip{\Large )" +
           text.text(booklet.subtitle) + "\\par}}\\vspace{20mm}\n";
    tex += "{\\large\\leftskip25mm\\rightskip25mm\n";
    for (std::size_t index = 0; const Sheet& sheet : booklet.sheets) {
        tex += fmt::format("\\makebox[2.5em][l]{{\\bfseries {}}}{} \\dotfill\\ \\pageref{{sheet{}}}\\par\n",
                           text.text(sheet.label), text.text(sheet.name), index++);
    }
    return tex + "}\n";
}

std::string sheet_latex(const Sheet& sheet, std::size_t index,
                        const std::map<std::string, std::string>& files, TexText& text,
                        std::vector<Diagnostic>& losses) {
    // TeX knows only how to break English words.
    const std::string opening = fmt::format("\\clearpage\\typeout{{{}{}}}\\lefthyphenmin={}\n", sheet_mark,
                                            index, sheet.statement.language.starts_with("en") ? 2 : 60);
    const std::string label = fmt::format("\\label{{sheet{}}}", index);
    if (const auto pdf = files.find(""); pdf != files.end()) {
        return opening + "\\gdef\\once{" + label +
               R"(}\includepdf[pages=-,pagecommand={\thispagestyle{empty}\once\gdef\once{}}]{)" +
               pdf->second + "}\n";
    }
    return opening + label + SheetWriter(sheet, files, text, losses).write();
}

}  // namespace judge::statement
