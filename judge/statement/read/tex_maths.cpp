#include "judge/statement/read/tex_maths.hpp"

#include "judge/base/text/text.hpp"
#include "judge/statement/maths_text.hpp"
#include "judge/statement/read/tex_vocabulary.hpp"

namespace judge::statement {
namespace {

// An environment that makes a display of its own becomes one that can stand within a formula.
std::string maths_environment(const Token& command, TexInput& input, Source& source) {
    const std::string name = input.plain_argument();
    const std::string stem = replace_all(name, "*", "");
    const auto tag = [&](const std::string& other) { return "\\" + command.text + "{" + other + "}"; };
    if (is_listed(stem, "equation displaymath math")) {
        return {};
    }
    if (is_listed(stem, "align flalign split")) {
        return tag("aligned");
    }
    if (is_listed(stem, "gather multline")) {
        return tag("gathered");
    }
    if (stem == "eqnarray") {
        return tag("array") + (command.is("begin") ? "{rcl}" : "");
    }
    if (stem == "alignat" || stem == "tabular") {
        return tag(stem == "tabular" ? "array" : "alignedat");
    }
    if (!is_listed(stem,
                   "aligned alignedat gathered array cases dcases rcases matrix pmatrix bmatrix Bmatrix "
                   "vmatrix Vmatrix smallmatrix subarray")) {
        source.lose("the environment " + name + " is not known in maths", "Use aligned, cases or array.",
                    command.place);
    }
    return tag(name);
}

// Adds what stands for the command.
void read_maths_command(Token command, Tokens& kept, TexInput& input, Source& source) {
    static const std::map<std::string, std::string> renamed{
        {"mbox", "text"},     {"hbox", "text"},     {"emph", "textit"},   {"textsc", "text"},
        {"textsl", "textit"}, {"bm", "boldsymbol"}, {"mathds", "mathbb"}, {"mathbbm", "mathbb"},
        {"nicefrac", "frac"}, {"sfrac", "frac"},    {"fbox", "boxed"}};
    if (command.is("begin") || command.is("end")) {
        const Tokens tag = tokens_of(maths_environment(command, input, source));
        kept.insert(kept.end(), tag.begin(), tag.end());
    } else if (is_listed(command.text, "label vspace")) {
        input.take_if('*');
        input.argument();
    } else if (!is_listed(command.text,
                          "ensuremath nonumber notag xspace protect relax displaybreak qedhere - /")) {
        command.text = renamed.contains(command.text) ? renamed.at(command.text) : command.text;
        if (command.text.size() > 1 && !is_maths_symbol(command.text) &&
            !is_listed(command.text, maths_commands())) {
            source.lose("the command \\" + command.text + " is not known in maths",
                        "Define it with \\newcommand, or write the formula without it.", command.place);
        }
        kept.push_back(std::move(command));
    }
}

}  // namespace

std::string read_maths(const Tokens& tokens, TexInput& input, Source& source) {
    const TexInput::Within within(input, tokens);
    Tokens kept;
    for (Token token = input.next(); !token.is_end(); token = input.next()) {
        if (token.type == Token::Type::command) {
            read_maths_command(std::move(token), kept, input, source);
        } else if (token.is('#')) {
            kept.push_back({.type = Token::Type::command, .text = "#", .place = token.place});
        } else if (token.type != Token::Type::blank_line) {
            kept.push_back(std::move(token));
        }
    }
    const std::string latex = latex_of(kept);
    return std::string(trimmed(latex)) + (latex.ends_with("\\ ") ? " " : "");
}

std::string read_markdown_maths(std::string_view latex, TexInput& input, Source& source, Place place) {
    // md4c has joined the formula's lines, so a comment would take all the rest with it.
    Tokens tokens = tokens_of(replace_all(replace_all(latex, "\\%", "%"), "%", "\\%"));
    for (Token& token : tokens) {
        token.place = place;
    }
    return read_maths(tokens, input, source);
}

}  // namespace judge::statement
