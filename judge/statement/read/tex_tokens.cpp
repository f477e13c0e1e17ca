#include "judge/statement/read/tex_tokens.hpp"

#include <algorithm>
#include <cctype>

#include "judge/base/text/encoding.hpp"
#include "judge/base/text/text.hpp"
#include "judge/statement/read/tex_vocabulary.hpp"

namespace judge::statement {
namespace {

bool is_tex_letter(char letter) {
    return std::isalpha(static_cast<unsigned char>(letter)) != 0;
}

class TexLexer {
public:
    TexLexer(std::string_view latex, std::size_t file) : rest_(latex), place_{.file = file, .line = 1} {}

    Tokens read() {
        while (!rest_.empty()) {
            if (rest_[0] == '%') {
                take_until("\n");
                read_space(true, 1);
            } else if (rest_[0] == ' ' || rest_[0] == '\t' || rest_[0] == '\n') {
                read_space(false, 0);
            } else if (rest_[0] == '\\') {
                take(1);
                read_command();
            } else {
                add(Token::Type::character, take_character());
            }
        }
        return std::move(tokens_);
    }

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        place_.line += static_cast<int>(std::ranges::count(taken, '\n'));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    std::string_view take_character() {
        const std::optional<CodePoint> first = first_code_point(rest_);
        return take(first ? first->length : 1);
    }

    // Takes the ending too, but does not return it.
    std::string_view take_until(std::string_view ending) {
        const std::string_view taken = take(rest_.find(ending));
        take(ending.size());
        return taken;
    }

    void add(Token::Type type, std::string_view text) {
        tokens_.push_back({.type = type, .text = std::string(text), .place = place_});
    }

    void read_space(bool is_ignored, std::ptrdiff_t lines_ended) {
        if (lines_ended + std::ranges::count(take(rest_.find_first_not_of(" \t\n")), '\n') > 1) {
            add(Token::Type::blank_line, "\n\n");
        } else if (!is_ignored) {
            add(Token::Type::space, " ");
        }
    }

    void read_command() {
        const auto length =
            static_cast<std::size_t>(std::ranges::find_if_not(rest_, is_tex_letter) - rest_.begin());
        if (length == 0) {
            const std::string_view sign = take_character();
            add(Token::Type::command, sign == "\n" || sign == "\t" || sign.empty() ? " " : sign);
            return;
        }
        const std::string_view name = take(length);
        if (is_listed(name, "verb lstinline mintinline")) {
            read_inline_verbatim(name);
            return;
        }
        if (name == "begin" && read_verbatim_block()) {
            return;
        }
        add(Token::Type::command, name);
        if (is_listed(name, "url href nolinkurl") && rest_.starts_with('{')) {
            take(1);
            add(Token::Type::verbatim, replace_all(take_until("}"), "\\", ""));
            return;
        }
        tokens_.back().space_follows = rest_.starts_with(' ') || rest_.starts_with('\n');
        read_space(true, 0);
    }

    void skip_between(char opening, std::string_view closing) {
        if (rest_.starts_with(opening)) {
            take_until(closing);
        }
    }

    void read_inline_verbatim(std::string_view name) {
        take(rest_.starts_with('*') ? 1 : 0);
        if (name != "verb") {
            skip_between('[', "]");
        }
        if (name == "mintinline") {
            skip_between('{', "}");
        }
        const std::string_view opening = take_character();
        add(Token::Type::verbatim, take_until(opening == "{" ? "}" : opening));
    }

    bool read_verbatim_block() {
        const std::string_view near = rest_.substr(0, 20);
        const std::string name(near.starts_with('{') ? near.substr(1, near.find('}') - 1) : "");
        if (!is_listed(name, "verbatim verbatim* Verbatim BVerbatim lstlisting minted comment")) {
            return false;
        }
        take_until("}");
        if (!name.starts_with("verbatim") && name != "comment") {
            skip_between('[', "]");
        }
        if (name == "minted") {
            skip_between('{', "}");
        }
        std::string_view code = take_until("\\end{" + name + "}");
        if (const std::size_t first = code.find_first_not_of(" \t");
            first != std::string_view::npos && code[first] == '\n') {
            code.remove_prefix(first + 1);
        }
        if (name != "comment") {
            add(Token::Type::verbatim_block,
                std::string(code.substr(0, code.find_last_not_of(" \t\n") + 1)) + "\n");
        }
        return true;
    }

    std::string_view rest_;
    Place place_;
    Tokens tokens_;
};

std::string verbatim_as_latex(std::string_view text) {
    std::string latex = "\\texttt{";
    for (const char letter : text) {
        if (letter == '\\') {
            latex += "\\textbackslash{}";
        } else if (letter == '^' || letter == '~') {
            latex += letter == '^' ? "\\textasciicircum{}" : "\\textasciitilde{}";
        } else {
            latex.append(contains("{}$&#_% ", {&letter, 1}) ? "\\" : "") += letter;
        }
    }
    return latex + "}";
}

}  // namespace

Tokens tokens_of(std::string_view latex, std::size_t file) {
    return TexLexer(latex, file).read();
}

std::string latex_of(std::span<const Token> tokens) {
    std::string latex;
    bool follows_word = false;
    for (const Token& token : tokens) {
        if (token.type == Token::Type::command) {
            latex += "\\" + token.text + (token.space_follows ? " " : "");
        } else if (token.type == Token::Type::verbatim || token.type == Token::Type::verbatim_block) {
            latex += verbatim_as_latex(token.text);
        } else {
            const bool would_join = is_tex_letter(token.text[0]) || token.text.size() > 1;
            latex += (follows_word && would_join ? " " : "") + token.text;
        }
        follows_word =
            token.type == Token::Type::command && is_tex_letter(token.text[0]) && !token.space_follows;
    }
    return latex;
}

}  // namespace judge::statement
