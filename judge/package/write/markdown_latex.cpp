#include "judge/package/write/markdown_latex.hpp"

#include <md4c.h>

#include <fmt/format.h>

#include <map>

#include "judge/base/files/files.hpp"
#include "judge/base/text/text.hpp"
#include "judge/package/markdown_size.hpp"
#include "judge/package/names.hpp"

namespace judge::package {
namespace {

using Pair = std::pair<std::string, std::string>;  // what opens, and what closes

class LatexMaker {
public:
    void open(const Pair& pair) {
        latex.text += pair.first;
        closings_.push_back(pair.second);
    }

    void close() {
        // md4c can close a span of maths that it never opened.
        if (!closings_.empty()) {
            latex.text += closings_.back();
            closings_.pop_back();
        }
    }

    Pair block(MD_BLOCKTYPE type, const void* detail) {
        is_verbatim_ = type == MD_BLOCK_CODE;
        switch (type) {
            case MD_BLOCK_H:
                return {static_cast<const MD_BLOCK_H_DETAIL*>(detail)->level > 2 ? "\\subsection*{"
                                                                                 : "\\section*{",
                        "}\n\n"};
            case MD_BLOCK_P:
                return {"", "\n\n"};
            case MD_BLOCK_CODE:
                return environment("verbatim");
            case MD_BLOCK_QUOTE:
                return environment("quote");
            case MD_BLOCK_UL:
                return environment("itemize");
            case MD_BLOCK_OL:
                return environment("enumerate");
            case MD_BLOCK_LI:
                return {"\\item ", "\n"};
            case MD_BLOCK_TABLE:
                return environment(
                    "tabular",
                    "{" + std::string(static_cast<const MD_BLOCK_TABLE_DETAIL*>(detail)->col_count, 'l') +
                        "}");
            case MD_BLOCK_THEAD:
                return {"", "\\hline\n"};
            case MD_BLOCK_TR:
                starts_row_ = true;
                return {"", " \\\\\n"};
            case MD_BLOCK_TH:
            case MD_BLOCK_TD:
                return {std::exchange(starts_row_, false) ? "" : " & ", ""};
            default:
                return {};
        }
    }

    Pair span(MD_SPANTYPE type, const void* detail) {
        switch (type) {
            case MD_SPAN_EM:
                return {"\\emph{", "}"};
            case MD_SPAN_STRONG:
                return {"\\textbf{", "}"};
            case MD_SPAN_CODE:
                return {"\\texttt{", "}"};
            case MD_SPAN_LATEXMATH:
                return {"$", "$"};
            case MD_SPAN_LATEXMATH_DISPLAY:
                return {"\\[", "\\]"};
            case MD_SPAN_IMG:
                return figure(static_cast<const MD_SPAN_IMG_DETAIL*>(detail)->src);
            default:
                return {};
        }
    }

    void add_text(MD_TEXTTYPE type, std::string_view text) {
        if (type == MD_TEXT_LATEXMATH) {
            latex.text += text;
        } else if (type == MD_TEXT_CODE && is_verbatim_) {
            latex.text += replace_all(text, "\\end{verbatim}", "\\end {verbatim}");
        } else {
            latex.text += type == MD_TEXT_BR ? "\\\\\n" : escaped_for_latex(text);
        }
    }

    Latex latex;

private:
    static Pair environment(std::string_view name, const std::string& argument = "") {
        return {fmt::format("\\begin{{{}}}{}\n", name, argument), fmt::format("\\end{{{}}}\n\n", name)};
    }

    Pair figure(const MD_ATTRIBUTE& source) {
        const std::string file(source.text, source.size);
        const std::string ending = lower_case(fs::path(file).extension().native());
        if (is_package_path(file) &&
            (ending == ".png" || ending == ".jpg" || ending == ".jpeg" || ending == ".pdf")) {
            return {fmt::format("\\begin{{center}}\n\\includegraphics[width=0.6\\textwidth]{{{}}}\n\n", file),
                    "\n\\end{center}"};
        }
        latex.lost_figures.push_back(file);
        return {"\\emph{(Figure: ", ")}"};
    }

    std::vector<std::string> closings_;
    bool is_verbatim_ = false;
    bool starts_row_ = false;
};

LatexMaker& maker_at(void* pointer) {
    return *static_cast<LatexMaker*>(pointer);
}

}  // namespace

std::string escaped_for_latex(std::string_view text) {
    static const std::map<char, std::string> by_name{{'\\', "\\textbackslash{}"},
                                                     {'~', "\\textasciitilde{}"},
                                                     {'^', "\\textasciicircum{}"},
                                                     {'<', "\\textless{}"},
                                                     {'>', "\\textgreater{}"}};
    std::string escaped;
    for (const char letter : text) {
        const auto named = by_name.find(letter);
        escaped += std::string_view("#$%&_{}").find(letter) != std::string_view::npos ? "\\" : "";
        escaped += named == by_name.end() ? std::string(1, letter) : named->second;
    }
    return escaped;
}

Latex latex_of_markdown(std::string_view markdown) {
    require_modest_markdown(markdown);
    MD_PARSER parser{};
    parser.flags = MD_FLAG_TABLES | MD_FLAG_LATEXMATHSPANS | MD_FLAG_NOHTML;
    parser.enter_block = [](MD_BLOCKTYPE type, void* detail, void* maker) {
        maker_at(maker).open(maker_at(maker).block(type, detail));
        return 0;
    };
    parser.enter_span = [](MD_SPANTYPE type, void* detail, void* maker) {
        maker_at(maker).open(maker_at(maker).span(type, detail));
        return 0;
    };
    const auto leave = [](auto, void*, void* maker) {
        maker_at(maker).close();
        return 0;
    };
    parser.leave_block = leave;
    parser.leave_span = leave;
    parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* maker) {
        maker_at(maker).add_text(type, {text, size});
        return 0;
    };
    LatexMaker maker;
    if (md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &maker) != 0) {
        throw std::bad_alloc();  // its only way to fail
    }
    return std::move(maker.latex);
}

}  // namespace judge::package
