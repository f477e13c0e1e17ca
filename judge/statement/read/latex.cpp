#include "judge/statement/read/latex.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "judge/base/text/text.hpp"
#include "judge/statement/maths_text.hpp"
#include "judge/statement/read/tex_maths.hpp"
#include "judge/statement/read/tex_structure.hpp"
#include "judge/statement/read/tex_vocabulary.hpp"
#include "judge/statement/terms.hpp"

namespace judge::statement {
namespace {

using Labels = std::map<std::string, std::string>;

// The share of a line that "width=0.5textwidth" or "width=4cm" asks for; 0 if the options give none.
double width_in(const std::string& options) {
    const std::string packed = "," + replace_all(options, " ", "");
    const std::size_t start = packed.find(",width=");
    if (start == std::string::npos) {
        return 0;
    }
    const std::string value = packed.substr(start + 7, packed.find(',', start + 1) - start - 7);
    const std::size_t unit = std::min(value.find_first_not_of("0123456789."), value.size());
    const double count = unit == 0 ? 1 : std::strtod(value.substr(0, unit).c_str(), nullptr);
    static const std::map<std::string, double> in_a_line{{"cm", 16},  {"mm", 160}, {"in", 6.3}, {"pt", 455},
                                                         {"px", 600}, {"bp", 455}, {"em", 42}};
    const auto found = in_a_line.find(value.substr(unit));
    return std::min(1.0, found != in_a_line.end() ? count / found->second : count);
}

// What the body of a verbatim environment would be, for Polygon's examples.
std::string example_text(const Tokens& tokens) {
    std::string text;
    int line = tokens.empty() ? 0 : tokens[0].place.line;
    for (const Token& token : tokens) {
        const bool is_line_end = std::exchange(line, token.place.line) < token.place.line || token.is("\\");
        text += is_line_end && token.type == Token::Type::space ? "\n" : token.text;
    }
    return std::string(trimmed(text)) + "\n";
}

class LatexReader {
public:
    LatexReader(Source& source, Labels labels)
        : source_(source), input_(source), labels_(std::move(labels)) {}

    Nodes read(std::string_view latex) { return as_blocks(flow_of(tokens_of(latex))); }
    const Labels& labels() const { return labels_; }
    bool missed_a_label() const { return missed_a_label_; }

private:
    // What lasts until its group ends.
    struct Scope {
        bool is_table = false;
        bool is_monospace = false;
        bool is_table_float = false;
        Nodes flow{};
        std::vector<std::pair<Kind, std::size_t>> declarations{};  // with where each starts in `flow`
    };
    using Handler = void (LatexReader::*)(const Token&);

    Scope inner_scope() const {
        return {.is_monospace = scope_.is_monospace, .is_table_float = scope_.is_table_float};
    }

    Nodes flow_of(const Tokens& tokens) { return flow_of(tokens, inner_scope()); }

    Nodes flow_of(const Tokens& tokens, Scope inner) {
        const TexInput::Within within(input_, tokens);
        Scope outer = std::exchange(scope_, std::move(inner));
        for (Token token = input_.next(); !token.is_end(); token = input_.next()) {
            read_token(token);
        }
        end_declarations();
        return std::exchange(scope_, std::move(outer)).flow;
    }

    Nodes argument_flow() { return flow_of(input_.argument()); }

    void add(Node node) {
        // Text may not join that which a declaration leaves out.
        if (!scope_.declarations.empty() && scope_.declarations.back().second == scope_.flow.size()) {
            scope_.flow.push_back(std::move(node));
        } else {
            append(scope_.flow, std::move(node));
        }
    }

    void add(Nodes nodes) {
        for (Node& node : nodes) {
            add(std::move(node));
        }
    }

    void add_text(std::string text) { add(text_node(std::move(text))); }

    void add_mark(Node mark) {
        end_declarations();
        scope_.flow.push_back(std::move(mark));
    }

    void end_declarations() {
        for (; !scope_.declarations.empty(); scope_.declarations.pop_back()) {
            const auto [kind, start] = scope_.declarations.back();
            const auto first = scope_.flow.begin() + static_cast<std::ptrdiff_t>(start);
            Nodes rest(std::make_move_iterator(first), std::make_move_iterator(scope_.flow.end()));
            scope_.flow.resize(start);
            scope_.is_monospace = scope_.is_monospace && kind != Kind::monospace;
            append(scope_.flow, kind == Kind::centred
                                    ? Nodes{{.kind = kind, .children = as_blocks(std::move(rest))}}
                                    : styled({.kind = kind}, std::move(rest)));
        }
    }

    void read_token(const Token& token) {
        switch (token.type) {
            case Token::Type::command:
                read_command(token);
                break;
            case Token::Type::space:
                if (scope_.flow.empty() || scope_.flow.back().kind != Kind::text ||
                    !scope_.flow.back().text.ends_with(' ')) {
                    add_text(" ");
                }
                break;
            case Token::Type::blank_line:
                add(Node{.kind = Kind::paragraph});
                break;
            case Token::Type::verbatim:
                add(Node{.kind = Kind::monospace, .children = {text_node(token.text)}});
                break;
            case Token::Type::verbatim_block:
                add(Node{.kind = Kind::code_block, .text = token.text});
                break;
            default:
                read_character(token);
        }
    }

    void read_character(const Token& token) {
        if (token.is('{')) {
            add(flow_of(input_.rest_of_group(token.place)));
        } else if (token.is('$')) {
            read_formula(token);
        } else if (token.is('&') && scope_.is_table) {
            add_mark({.kind = Kind::cell, .text = "&"});
        } else if (token.is('~')) {
            add_text("\u00A0");
        } else if (token.is('}')) {
            source_.lose("a } closes nothing", "Remove it, or write \\}.", token.place);
        } else {
            add_text(scope_.is_monospace ? token.text : ligature(token));
        }
    }

    std::string ligature(const Token& token) {
        if (token.is('-') && input_.take_if('-')) {
            return input_.take_if('-') ? "—" : "–";
        }
        if (token.is('`')) {
            return input_.take_if('`') ? "“" : "‘";
        }
        if (token.is('\'')) {
            return input_.take_if('\'') ? "”" : "’";
        }
        if (token.is('<') && input_.take_if('<')) {
            return "«";
        }
        if (token.is('"') && source_.document.language == "ru" && input_.peek().is('-')) {
            return {};  // Babel's dash
        }
        return token.is('>') && input_.take_if('>') ? "»" : token.text;
    }

    // After $, $$, \( or \[.
    void read_formula(const Token& opening) {
        const bool is_display = opening.is("[") || (opening.is('$') && input_.take_if('$'));
        const Tokens tokens = input_.rest_of_formula(opening);
        if (is_display && opening.is('$')) {
            input_.take_if('$');
        }
        add_maths(is_display ? Kind::display_maths : Kind::maths, tokens);
    }

    void add_maths(Kind kind, const Tokens& tokens) {
        if (std::string latex = read_maths(tokens, input_, source_); !latex.empty()) {
            add(Node{.kind = kind, .text = std::move(latex)});
        }
    }

    static const std::map<std::string, Handler>& handlers() {
        static const std::map<std::string, Handler> table = [] {
            const std::vector<std::pair<Handler, std::string_view>> rows{
                {&LatexReader::read_environment, "begin"},
                {&LatexReader::read_formula, "( ["},
                {&LatexReader::read_ensured_maths, "ensuremath"},
                {&LatexReader::read_break, "\\ newline linebreak tabularnewline break"},
                {&LatexReader::read_gap,
                 "par smallskip medskip bigskip vfill newpage clearpage bigbreak medbreak "
                 "smallbreak hspace xspace"},
                {&LatexReader::read_heading,
                 "section subsection subsubsection paragraph subparagraph chapter termsection"},
                {&LatexReader::read_title, "problemname title"},
                {&LatexReader::read_item, "item"},
                {&LatexReader::read_rule, "hline toprule midrule bottomrule cline cmidrule hhline hrule"},
                {&LatexReader::read_span, "multicolumn multirow"},
                {&LatexReader::read_image, "includegraphics includesvg"},
                {&LatexReader::read_subfigure, "subfloat subfigure"},
                {&LatexReader::read_figure_folders, "graphicspath"},
                {&LatexReader::read_drawing_setting,
                 "usetikzlibrary tikzset tikzstyle pgfplotsset definecolor colorlet pgfmathsetmacro"},
                {&LatexReader::read_short_drawing, "tikz"},
                {&LatexReader::read_caption, "caption captionof subcaption"},
                {&LatexReader::read_reference, "label ref eqref autoref cref Cref"},
                {&LatexReader::read_note, "footnote footnotemark footnotetext"},
                {&LatexReader::read_link, "url href"},
                {&LatexReader::read_listing, "lstinputlisting verbatiminput VerbatimInput inputminted"},
                {&LatexReader::read_character_code, "symbol char"},
                {&LatexReader::read_dingbat, "ding"},
                {&LatexReader::read_term, "termword nextsubtask"},
                {&LatexReader::read_samples, "nextsample remainingsamples exmp exmpfile"}};
            std::map<std::string, Handler> all;
            for (const auto& [handler, names] : rows) {
                for (const std::string& name : split(names, " ")) {
                    all[name] = handler;
                }
            }
            return all;
        }();
        return table;
    }

    void read_command(const Token& command) {
        const std::string& name = command.text;
        if (const auto handler = handlers().find(name); handler != handlers().end()) {
            (this->*handler->second)(command);
        } else if (const std::optional<std::string> symbol = text_symbol(name)) {
            add_text(*symbol);
        } else if (is_accent(name)) {
            add_text(accented(name, input_.plain_argument()));
        } else if (const std::optional<Kind> style = style_of_command(name)) {
            add_styled(*style, input_.argument());
        } else if (const std::optional<Kind> declared = style_of_declaration(name)) {
            declare(*declared, command);
        } else if (const std::optional<std::string> arguments = layout_arguments(name)) {
            read_arguments(*arguments);
        } else if (is_maths_symbol(name)) {
            add(Node{.kind = Kind::maths, .text = "\\" + name});
        } else {
            read_unknown(command);
        }
    }

    void read_unknown(const Token& command) {
        if (command.is("end")) {
            source_.lose("\\end{" + input_.plain_argument() + "} ends nothing", "Remove it.", command.place);
            return;
        }
        const bool has_text = input_.peek().is('{');
        source_.lose("the command \\" + command.text + " is not known, so " +
                         (has_text ? "only the text within it is shown" : "it is shown as it is written"),
                     "Define it with \\newcommand, or do without it.", command.place);
        if (!has_text) {
            add_text("\\" + command.text + (command.space_follows ? " " : ""));
        }
        for (bool is_first = true; input_.peek().is('{'); is_first = false) {
            add_text(is_first ? "" : " ");
            Nodes flow = argument_flow();
            if (flow.empty() && is_first) {
                flow.push_back(text_node("\\" + command.text));
            }
            add(std::move(flow));
        }
    }

    void read_arguments(const std::string& letters) {
        for (const char letter : letters) {
            if (letter == '*') {
                input_.take_if('*');
            } else if (letter == 'o') {
                input_.optional_argument();
            } else if (letter == 'p') {
                input_.optional_argument('(', ')');
            } else if (letter == 'l') {
                input_.skip_dimension();
            } else if (letter == 'd') {
                input_.argument();
            } else {
                add(argument_flow());
            }
        }
    }

    void add_styled(Kind kind, const Tokens& tokens) {
        Scope inner = inner_scope();
        inner.is_monospace = inner.is_monospace || kind == Kind::monospace;
        add(styled({.kind = kind}, flow_of(tokens, std::move(inner))));
    }

    void declare(Kind kind, const Token& command) {
        if (kind == Kind::text) {
            end_declarations();
        } else if (kind != Kind::centred && command.text.size() == 2 && !command.space_follows &&
                   input_.peek().is('{')) {
            add_styled(kind, input_.argument());  // as Polygon's manual writes it
        } else if (std::ranges::count(scope_.declarations, kind, &std::pair<Kind, std::size_t>::first) == 0) {
            scope_.declarations.emplace_back(kind, scope_.flow.size());
            scope_.is_monospace = scope_.is_monospace || kind == Kind::monospace;
        }
    }

    void read_environment(const Token& begin) {
        const std::string name = input_.plain_argument();
        if (input_.expand_environment(name, begin.place)) {
            return;
        }
        const Tokens body = input_.rest_of_environment(name, begin.place);
        const std::optional<EnvironmentRule> rule = environment_rule(name);
        const Kind kind = rule ? rule->kind : Kind::text;
        const auto whole = [&] { return "\\begin{" + name + "}" + latex_of(body) + "\\end{" + name + "}"; };
        // CMS's class prints this only in the jury's edition. Elsewhere, as after an export, that is a guess.
        if (name == "solution" && !source_.origin().is_editorial) {
            if (source_.origin().format != PackageFormat::cms) {
                source_.lose("the environment solution is left out, as it seems to be for the jury",
                             "Move it to the editorial, or give it another name.", begin.place);
            }
            return;
        }
        if (kind == Kind::image) {
            add(source_.drawing(whole(), input_.definitions(), begin.place));
        } else if (kind == Kind::maths || kind == Kind::display_maths) {
            Tokens tokens = tokens_of(whole(), begin.place.file);
            std::ranges::for_each(tokens, [&](Token& token) { token.place = begin.place; });
            add_maths(kind, tokens);
        } else {
            if (!rule) {
                source_.lose("the environment " + name + " is not known, so only the text within it is shown",
                             "Define it with \\newenvironment, or do without it.", begin.place);
            }
            const TexInput::Within within(input_, body);
            read_arguments(rule ? rule->arguments : "");
            add(Node{.kind = Kind::paragraph});
            add(environment_body(name, kind));
            add(Node{.kind = Kind::paragraph});
        }
        if (name == "document") {
            input_.rest();
        }
    }

    Nodes environment_body(const std::string& name, Kind kind) {
        Scope inner = inner_scope();
        if (kind == Kind::table) {
            const std::vector<Alignment> columns = column_alignments(latex_of(input_.argument()));
            inner.is_table = inner.is_table_float = true;
            return as_table(columns, flow_of(input_.rest(), std::move(inner)));
        }
        if (kind == Kind::bullet_list || kind == Kind::numbered_list) {
            const std::string labels = input_.plain(input_.optional_argument().value_or(Tokens()));
            return as_list(kind, labels, flow_of(input_.rest()));
        }
        inner.is_table_float = kind == Kind::figure ? contains(name, "table") : inner.is_table_float;
        const bool is_part = name.starts_with("sub");
        parts_open_ += is_part ? 1 : 0;
        Nodes flow = flow_of(input_.rest(), std::move(inner));
        parts_open_ -= is_part ? 1 : 0;
        if (kind == Kind::text || kind == Kind::monospace) {
            return kind == Kind::text ? flow : styled({.kind = kind}, std::move(flow));
        }
        Nodes blocks = as_blocks(std::move(flow));
        if (kind != Kind::quotation && blocks.size() == 1 && blocks[0].kind == Kind::centred) {
            blocks = Nodes(std::move(blocks[0].children));
        }
        return {{.kind = kind, .children = std::move(blocks)}};
    }

    void read_ensured_maths(const Token& /*command*/) { add_maths(Kind::maths, input_.argument()); }

    void read_break(const Token& command) {
        input_.take_if('*');
        if (input_.peek().is('[')) {
            input_.optional_argument();
        }
        if (scope_.is_table && (command.is("\\") || command.is("tabularnewline"))) {
            add_mark({.kind = Kind::row});
        } else {
            add(Node{.kind = Kind::line_break});
        }
    }

    void read_gap(const Token& command) {
        if (command.is("hspace")) {
            read_arguments("*d");
            add_text(" ");
        } else if (command.is("xspace")) {
            add_text(contains(".,;:!?)'-}", input_.peek().text) ? "" : " ");
        } else {
            add(Node{.kind = Kind::paragraph});
        }
    }

    void read_heading(const Token& command) {
        read_arguments("*o");
        Node heading{.kind = Kind::heading, .children = as_line(argument_flow()), .number = 1};
        if (command.is("termsection")) {
            heading.children = {text_node(term(words_of(heading.children), source_.document.language))};
        } else if (!command.is("section") && !command.is("chapter")) {
            heading.number = command.is("subsection") ? 2 : 3;
        }
        last_number_ = words_of(heading.children);
        add(std::move(heading));
    }

    void read_title(const Token& /*command*/) { source_.document.title = words_of(as_line(argument_flow())); }

    void read_item(const Token& /*command*/) {
        add_mark({.kind = Kind::item,
                  .children = as_line(flow_of(input_.optional_argument().value_or(Tokens())))});
    }

    void read_rule(const Token& command) {
        if (is_listed(command.text, "cline cmidrule hhline")) {
            read_arguments("opd");
        } else if (command.text.ends_with("rule")) {
            read_arguments("o");
        }
        add_mark({.kind = Kind::rule});
    }

    void read_span(const Token& command) {
        constexpr long most = 1000;
        read_arguments("o");
        const auto count = static_cast<std::size_t>(
            std::clamp(std::strtol(input_.plain_argument().c_str(), nullptr, 10), 1L, most));
        read_arguments("o");
        const std::vector<Alignment> columns = column_alignments(latex_of(input_.argument()));
        if (command.is("multicolumn")) {
            add_mark(
                {.kind = Kind::cell,
                 .cell = {.alignment = columns.empty() ? Alignment::left : columns[0], .columns = count}});
        } else if (count > 1) {
            add_mark({.kind = Kind::cell, .cell = {.rows = count}});
        }
        read_arguments("ok");
    }

    void read_image(const Token& command) {
        input_.take_if('*');
        const std::string options = input_.plain(input_.optional_argument().value_or(Tokens()));
        Node image = source_.image(input_.plain_argument(), command.place);
        image.width = parts_open_ > 0 ? width_in(options) / 2 : width_in(options);
        for (const std::string& option : split(replace_all(options, " ", ""), ",")) {
            if (option.starts_with("trim=") || option.starts_with("angle=") || option.starts_with("page=")) {
                source_.lose("the figure is shown without " + option, "Save it as it should look.",
                             command.place);
            }
        }
        add(std::move(image));
    }

    void read_subfigure(const Token& /*command*/) {
        Nodes caption = as_line(flow_of(input_.optional_argument().value_or(Tokens())));
        Node figure{.kind = Kind::figure, .children = as_blocks(argument_flow())};
        figure.children.push_back({.kind = Kind::caption, .children = std::move(caption)});
        add(std::move(figure));
    }

    void read_figure_folders(const Token& /*command*/) {
        for (const std::string& folder : split(latex_of(input_.argument()), "{}")) {
            source_.search_also(folder);
        }
    }

    void read_drawing_setting(const Token& command) {
        std::string latex = "\\" + command.text;
        int count = command.is("colorlet") || command.is("pgfmathsetmacro") ? 2 : 1;
        for (count += command.is("definecolor") ? 2 : 0; count > 0; --count) {
            latex += "{" + latex_of(input_.argument()) + "}";
        }
        if (command.is("tikzstyle")) {
            input_.skip_dimension();
            latex += "=[" + latex_of(input_.optional_argument().value_or(Tokens())) + "]";
        }
        input_.add_definition(latex);
    }

    void read_short_drawing(const Token& command) {
        const std::string options = latex_of(input_.optional_argument().value_or(Tokens()));
        const bool is_braced = input_.peek().is('{');
        std::string code = latex_of(input_.argument());
        while (!is_braced && !code.ends_with(';') && !input_.peek().is_end()) {
            code += latex_of(Tokens{input_.take()});
        }
        add(source_.drawing("\\tikz[" + options + "]{" + code + "}", input_.definitions(), command.place));
    }

    void read_caption(const Token& command) {
        const bool is_numbered = !input_.take_if('*');
        const bool is_table =
            command.is("captionof") ? input_.plain_argument() == "table" : scope_.is_table_float;
        read_arguments("o");
        std::string start;
        if (is_numbered && (parts_open_ > 0 || command.is("subcaption"))) {
            const std::string letter(1, static_cast<char>('a' + parts_++ % 26));
            last_number_ = std::to_string(figures_ + 1) + letter;
            start = "(" + letter + ") ";
        } else if (is_numbered) {
            parts_ = 0;
            last_number_ = std::to_string(++(is_table ? tables_ : figures_));
            start =
                term(is_table ? "Table" : "Figure", source_.document.language) + " " + last_number_ + ": ";
        }
        Node caption{.kind = Kind::caption};
        append(caption.children, text_node(start));
        append(caption.children, as_line(argument_flow()));
        if (!caption.children.empty()) {
            add(std::move(caption));
        }
    }

    void read_reference(const Token& command) {
        input_.take_if('*');
        const std::string name = input_.plain_argument();
        if (command.is("label")) {
            labels_[name] = excerpt(last_number_, Bytes{60});
        } else if (const auto found = labels_.find(name); found != labels_.end() && !found->second.empty()) {
            const bool names_it = !command.is("ref") && !command.is("eqref");
            add_text(
                (names_it
                     ? term(name.starts_with("tab") ? "Table" : "Figure", source_.document.language) + " "
                     : "") +
                found->second);
        } else {
            missed_a_label_ = true;
            source_.lose("the reference " + name + " is to no figure, table or section",
                         "Put \\label{" + name + "} after a caption, or say in words what is meant.",
                         command.place);
            add_text("??");
        }
    }

    void read_note(const Token& command) {
        read_arguments("o");
        std::vector<Nodes>& notes = source_.document.notes;
        if (!command.is("footnotetext") || notes.empty()) {
            notes.emplace_back();
            add(Node{.kind = Kind::note_mark, .number = notes.size()});
        }
        if (!command.is("footnotemark")) {
            const auto unwritten = std::ranges::find_if(notes, &Nodes::empty);
            const std::size_t index = command.is("footnotetext") && unwritten != notes.end()
                                          ? static_cast<std::size_t>(unwritten - notes.begin())
                                          : notes.size() - 1;
            Nodes note = as_blocks(flow_of(input_.argument(), {}));
            append(notes[index], std::move(note));
        }
    }

    void read_link(const Token& command) {
        Node link{.kind = Kind::link, .text = input_.plain_argument()};
        link.children = command.is("url") ? Nodes{text_node(link.text)} : as_line(argument_flow());
        add(std::move(link));
    }

    void add_file_as_code(const std::string& name, Place place) {
        if (const fs::path file = source_.find(name); !file.empty()) {
            input_.put_back(
                {{.type = Token::Type::verbatim_block, .text = source_.text_of(file), .place = place}});
            read_token(input_.take());
        } else {
            source_.lose(
                "the listing is not among the statement's files: " + fs::path(name).filename().native(),
                "Put it beside the statement.", place);
        }
    }

    void read_listing(const Token& command) {
        read_arguments(command.is("inputminted") ? "od" : "o");
        add_file_as_code(input_.plain_argument(), command.place);
    }

    void read_character_code(const Token& command) {
        std::string code = command.is("symbol") ? input_.plain_argument() : "";
        if (command.is("char") && input_.take_if('`')) {
            code = "`" + input_.take().text;
        }
        while (command.is("char") && !code.starts_with('`') && input_.peek().type == Token::Type::character &&
               contains("0123456789", input_.peek().text)) {
            code += input_.take().text;
        }
        const long number = std::strtol(code.c_str(), nullptr, 10);
        if (code.starts_with('`') || (number >= ' ' && number <= '~')) {
            add_text(code.starts_with('`') ? code.substr(1) : std::string(1, static_cast<char>(number)));
        } else {
            source_.lose("the character with the code " + code + " is not known",
                         "Type the character itself.", command.place);
        }
    }

    void read_dingbat(const Token& command) {
        static const std::map<std::string, std::string> signs{
            {"43", "☞"}, {"51", "✓"},  {"52", "✔"},  {"53", "✕"},  {"54", "✖"},  {"55", "✗"},  {"56", "✘"},
            {"72", "★"}, {"108", "●"}, {"110", "■"}, {"168", "♣"}, {"169", "♦"}, {"170", "♥"}, {"171", "♠"}};
        const std::string code = input_.plain_argument();
        if (signs.contains(code)) {
            add_text(signs.at(code));
        } else {
            source_.lose("the dingbat " + code + " is not known", "Type the character itself.",
                         command.place);
        }
    }

    void read_term(const Token& command) {
        const std::string& language = source_.document.language;
        add_text(command.is("termword") ? term(input_.plain_argument(), language)
                                        : term("Subtask", language) + " " + std::to_string(++subtasks_));
    }

    void read_samples(const Token& command) {
        if (!command.text.starts_with("exmp")) {
            add(Node{.kind = command.is("nextsample") ? Kind::next_sample : Kind::remaining_samples});
            return;
        }
        for (const char* side : {"Sample input", "Sample output"}) {
            const Tokens example = input_.argument();
            if (source_.origin().has_samples) {
                continue;
            }
            add(Node{.kind = Kind::heading,
                     .children = {text_node(term(side, source_.document.language))},
                     .number = 2});
            if (command.is("exmpfile")) {
                add_file_as_code(input_.plain(example), command.place);
            } else {
                add(Node{.kind = Kind::code_block, .text = example_text(example)});
            }
        }
        add(Node{.kind = Kind::remaining_samples});
    }

    Source& source_;
    TexInput input_;
    Scope scope_;
    Labels labels_;
    std::string last_number_;  // that a \label would stand for
    int figures_ = 0;
    int tables_ = 0;
    int subtasks_ = 0;
    int parts_ = 0;  // of the present figure
    int parts_open_ = 0;
    bool missed_a_label_ = false;
};

// As with LaTeX itself, a reference to what comes later takes a second reading.
Document latex_document(const Origin& origin, std::optional<std::string_view> latex) {
    Labels labels;
    for (bool is_last = false;; is_last = true) {
        Source source(origin);
        LatexReader reader(source, labels);
        source.document.blocks = reader.read(latex ? printable(*latex) : source.text_of(origin.file));
        if (is_last || !reader.missed_a_label()) {
            return std::move(source.document);
        }
        labels = reader.labels();
    }
}

}  // namespace

Document read_latex(const Origin& origin) {
    return latex_document(origin, std::nullopt);
}

Document read_latex_text(std::string_view latex) {
    return latex_document({}, latex);
}

}  // namespace judge::statement
